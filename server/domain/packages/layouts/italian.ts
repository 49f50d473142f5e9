// The Italian olympiad's layout, as CMS loads it.
import { posix } from 'node:path';
import { z } from 'zod';
import { invalid } from '../../../base/refusal.ts';
import { runsContestants } from '../entries.ts';
import type { PackageFiles } from '../package-files.ts';
import { amount, oneOf, parseSettings, points, word, yesOrNo } from '../settings-file.ts';
import type { DescribedTest, Reader, Subtask } from './description.ts';
import { padded, wordsIn } from './description.ts';
import { sourceNamed } from './gather-program.ts';
import { languageCalled } from './language-names.ts';

const MOST_INPUTS = 20_000;
const members = z.union([z.int().nonnegative(), z.string().max(200), z.array(word)]);

const taskYaml = z.object({
  name: word.optional(),
  nome_breve: word.optional(),
  title: word.optional(),
  nome: word.optional(),
  output_only: yesOrNo.default(false),
  n_input: z.coerce.number().int().min(0).max(MOST_INPUTS).optional(),
  total_value: points.default(100),
  infile: word.default('input.txt'),
  outfile: word.default('output.txt'),
  score_type: oneOf('sum', 'groupmin', 'groupmul', 'groupthreshold').optional(),
  score_type_parameters: z.union([points, z.array(z.tuple([points, members, amount.optional()])).max(1000)]).optional(),
  score_mode: word.optional(),
  public_testcases: z.unknown().optional(),
});

interface GenLine {
  input: DescribedTest['input'];
  /** Counting from 1; 0 where there are none. */
  subtask: number;
}

async function readGen(files: PackageFiles): Promise<{ lines: GenLine[]; points: number[] }> {
  const gen = { lines: [] as GenLine[], points: [] as number[] };
  const generator = sourceNamed(files, 'gen/generator', 'gen/generatore') ?? 'gen/generator';
  const echoes = [...files.brokenLinks].some(
    ([path, { target }]) => /^gen\/generator/.test(path) && /\bbin\/echo$/.test(target),
  );
  for (const line of files.has('gen/GEN') ? (await files.text('gen/GEN')).split(/\r?\n/) : []) {
    const [, mark, rest = ''] = /^\s*#\s*(ST|COPY):(.*)/.exec(line) ?? [];
    const [words, subtask] = [wordsIn(line.split('#')[0] as string), gen.points.length];
    if (mark === 'ST' && !/^\s*\d{1,9}(\.\d+)?\s*(#|$)/.test(rest))
      throw invalid(`gen/GEN: "${line.slice(0, 60)}" gives no points. Write it like #ST: 20.`);
    if (mark === 'ST') gen.points.push(Number.parseFloat(rest));
    else if (mark) gen.lines.push({ input: { path: posix.normalize(rest.trim()) }, subtask });
    else if (words.length > 0)
      gen.lines.push({ input: echoes ? { text: `${words.join(' ')}\n` } : { generator, arguments: words }, subtask });
  }
  return gen;
}

function chosen(tests: DescribedTest[], which: z.output<typeof members>, taken: number): DescribedTest[] {
  if (typeof which === 'number') return tests.slice(taken, taken + which);
  if (Array.isArray(which)) return tests.filter(({ name }) => which.some((one) => Number(one) === Number(name)));
  try {
    return tests.filter(({ name }) => new RegExp(`^(?:${which})`).test(name));
  } catch {
    throw invalid(`task.yaml: score_type_parameters: ${which} is no regular expression. Correct it.`);
  }
}

function byScoreType(
  { score_type: type, score_type_parameters: given }: z.output<typeof taskYaml>,
  tests: DescribedTest[],
): Subtask[] {
  if (type === 'sum' && typeof given === 'number') return [{ name: '', aggregation: 'sum', points: given, tests }];
  const isThreshold = type === 'groupthreshold';
  if (type === 'sum' || !Array.isArray(given) || (isThreshold && given.some((group) => group[2] === undefined)))
    throw invalid('task.yaml: score_type_parameters do not fit the score_type. Correct them.');
  let taken = 0;
  return given.map(([points, which, threshold], index) => {
    const own = chosen(tests, which, taken);
    taken += own.length;
    const aggregation = isThreshold ? 'pass-fail' : type === 'groupmul' ? 'product' : 'min';
    const checkerArguments = isThreshold ? ['threshold', `${threshold}`] : [];
    return { name: `subtask${index + 1}`, aggregation, points, tests: own, checkerArguments };
  });
}

export const readItalian: Reader = async (files) => {
  files.refuseBrokenLinks(/^(input|output|cor|check)\b/);
  const settingsPath = files.has('task.yaml') ? 'task.yaml' : 'task.yaml.orig';
  const task = await parseSettings(taskYaml, settingsPath, await files.text(settingsPath));
  if (sourceNamed(files, 'check/manager', 'cor/manager')) throw runsContestants('check/manager', 'interactive');
  const gen = await readGen(files);
  if (files.has('gen/cases.gen') && gen.lines.length === 0)
    throw invalid('gen/cases.gen is not read. Build the task once, which writes gen/GEN and input/, and import that.');
  const count = Math.max(gen.lines.length, task.n_input ?? 0) || files.below('input').length;
  const tests = Array.from({ length: count }, (_, index): DescribedTest => {
    const [path, name, line] = [`input/input${index}.txt`, padded(index, 3), gen.lines[index]];
    return {
      name,
      input: files.has(path) || !line ? { path } : line.input,
      answer: `output/output${index}.txt`,
      inputName: `input_${name}.txt`,
      validatorArguments: ['input.txt', `${line?.subtask ?? 0}`],
    };
  });
  const bySubtask = gen.points.map(
    (points, index): Subtask => ({
      name: `subtask${index + 1}`,
      aggregation: 'min',
      points,
      tests: tests.filter((_, test) => gen.lines[test]?.subtask === index + 1),
    }),
  );
  const summed: Subtask[] = [{ name: '', aggregation: 'sum', points: task.total_value / count, tests }];
  const isTyped = task.score_type && task.score_type_parameters !== undefined && task.n_input !== undefined;
  if (task.public_testcases !== 'all')
    files.notes.add(
      `${settingsPath}: every test case's verdict is shown, public or not, unless the contest withholds verdicts.`,
    );
  if (task.score_mode !== 'max_subtask')
    files.notes.add(
      `${settingsPath}: the contest says which outputs count, not score_mode. By default, each test case's best.`,
    );

  const hasChecker = ['check/checker', 'cor/correttore'].find((stem) =>
    files.paths.some((path) => path.startsWith(stem)),
  );
  const texts = [...files.below('statement'), ...files.below('testo')];
  const usesFiles = !task.output_only && task.infile + task.outfile !== '';
  return {
    title: task.title ?? task.nome ?? task.name ?? task.nome_breve ?? '',
    statements: texts.flatMap((path) => {
      const [, stem = ''] = /^\w+\/(\w+)\.(?:tex|md|pdf)$/.exec(path) ?? [];
      const language = { statement: 'en', testo: 'it' }[stem] ?? languageCalled(stem);
      return language ? { path, language } : [];
    }),
    attachments: [...files.below('att'), ...texts.filter((path) => /\/(statement|testo)\.pdf$/.test(path))],
    samples: texts.flatMap((path) => {
      const [, stem, name] = /^(.*[/.])input(\d+)\.txt$/.exec(path) ?? [];
      const answer = `${stem}output${name}.txt`;
      return name && files.has(answer) ? { name, input: { path }, answer, validatorArguments: ['input.txt', '0'] } : [];
    }),
    subtasks: isTyped ? byScoreType(task, tests) : bySubtask.length > 0 ? bySubtask : summed,
    checker: hasChecker ? { source: sourceNamed(files, hasChecker) ?? hasChecker, protocol: 'cms' } : null,
    solver: sourceNamed(files, 'sol/solution', 'sol/soluzione'),
    hidesMessages: !task.output_only && hasChecker !== undefined,
    wrongSolvers: [],
    validators: [sourceNamed(files, 'gen/validator', 'gen/valida') ?? []].flat(),
    grader: sourceNamed(files, 'sol/grader'),
    ...(usesFiles && { solverFiles: { input: task.infile, output: task.outfile } }),
  };
};
