// The Italian olympiad's layout, as CMS and task-maker load it.
import { invalid } from '../../../base/refusal.ts';
import { runsContestants } from '../entries.ts';
import { type DescribedTest, padded, type Reader } from './description.ts';
import { sourceNamed } from './gather-program.ts';
import { readGen } from './italian-gen.ts';
import { readTask } from './italian-settings.ts';
import { subtasksOf } from './italian-subtasks.ts';
import { languageCalled } from './language-names.ts';

export const readItalian: Reader = async (files) => {
  files.refuseBrokenLinks(/^(input|output|cor|check)\b/);
  const task = await readTask(files);
  const manager = files.paths.find((path) => /^(check|cor)\/(manager|controller)(\.(?!h)\w+)?$/.test(path));
  if (manager) throw runsContestants(manager, 'interactive');
  const gen = await readGen(files, task.path === 'task.yaml' ? 'cms' : 'taskMaker');
  if (files.has('gen/cases.gen') && gen.lines.length === 0)
    throw invalid('gen/cases.gen is not read. Build the task once, which writes gen/GEN and input/, and import that.');
  const count = Math.max(gen.lines.length, task.n_input ?? 0) || files.below('input').length;
  const tests = Array.from({ length: count }, (_, index): DescribedTest => {
    const path = `input/input${index}.txt`;
    const name = padded(index, 3);
    const line = gen.lines[index];
    return {
      name,
      input: files.has(path) || !line ? { path } : line.input,
      answer: `output/output${index}.txt`,
      inputName: `input_${name}.txt`,
      validatorArguments: ['input.txt', `${line?.subtask ?? 0}`],
    };
  });
  if (task.public_testcases !== 'all')
    files.notes.add(
      `${task.path}: every test case's verdict is shown, public or not, unless the contest withholds verdicts.`,
    );
  if (task.score_mode !== 'max_subtask')
    files.notes.add(
      `${task.path}: the contest says which outputs count, not score_mode. By default, each test case's best.`,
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
    subtasks: subtasksOf(files, task, gen, tests),
    checker: hasChecker ? { source: sourceNamed(files, hasChecker) ?? hasChecker, protocol: 'cms' } : null,
    solver: sourceNamed(files, 'sol/solution', 'sol/soluzione'),
    hidesMessages: !task.output_only && hasChecker !== undefined,
    wrongSolvers: [],
    validators: [sourceNamed(files, 'gen/validator', 'gen/valida') ?? []].flat(),
    grader: sourceNamed(files, 'sol/grader'),
    ...(usesFiles && { solverFiles: { input: task.infile, output: task.outfile } }),
  };
};
