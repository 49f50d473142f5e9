// The Italian layout's gen/GEN: a line for each test, with directives in comments.
import { posix } from 'node:path';
import { pace } from '../../../../common/text/pace.ts';
import { invalid, tooLarge } from '../../../base/refusal.ts';
import type { PackageFiles } from '../package-files.ts';
import { type DescribedTest, wordsIn } from './description.ts';
import { sourceNamed } from './gather-program.ts';

/** Limited because each subtask may include the tests of all the others. */
const MAX_DEPENDENT_SUBTASKS = 100;

/** CMS allows a space after the #. To task-maker, that makes it a comment. */
const DIRECTIVE = {
  cms: /^#\s*(ST|COPY|STNAME|STDEP):(.*)/,
  taskMaker: /^#(ST|COPY|STNAME|STDEP):(.*)/,
};

/** Comments that look meant as directives: a mistyped known one, or an unknown word in capitals. */
const LIKE_A_DIRECTIVE = [
  /^#\s*(ST|COPY)\s*:/i,
  /^#\s*ST[\s=;.-]*\d[\d.]*\s*($|#)/i,
  /^#\s*ST[ _-]?(NAME|DEP)/i,
  /^#\s*COPY\s+\S+[./]\w+\s*($|#)/i,
  /^#(?!TODO|FIXME|NOTE|NOTA|NB|XXX)[A-Z]{2,}:/,
];

interface GenSubtask {
  points: number;
  name?: string;
  dependencies: { name: string; place: string }[];
}

export interface Gen {
  /** Subtasks count from 1. A test before the first has 0. */
  lines: { input: DescribedTest['input']; subtask: number }[];
  subtasks: GenSubtask[];
}

export async function readGen(files: PackageFiles, home: keyof typeof DIRECTIVE): Promise<Gen> {
  const gen: Gen = { lines: [], subtasks: [] };
  const generator = sourceNamed(files, 'gen/generator', 'gen/generatore') ?? 'gen/generator';
  const echoes = [...files.brokenLinks].some(
    ([path, { target }]) => /^gen\/generator/.test(path) && /\bbin\/echo$/.test(target),
  );
  const text = files.has('gen/GEN') ? await files.text('gen/GEN') : '';
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    await pace();
    const place = `gen/GEN, line ${index + 1}`;
    const line = written.trim();
    const command = line.split('#')[0] as string;
    const [, directive, rest = ''] = DIRECTIVE[home].exec(line) ?? [];
    const value = (rest.split('#')[0] as string).trim();
    const subtask = gen.subtasks.length;
    const current = gen.subtasks.at(-1);
    if (directive === 'ST') {
      if (!/^\d{1,9}(\.\d+)?$/.test(value))
        throw invalid(`${place}: "${line.slice(0, 60)}" gives no points. Write it like #ST: 20.`);
      gen.subtasks.push({ points: Number(value), dependencies: [] });
    } else if (directive === 'COPY') gen.lines.push({ input: { path: posix.normalize(value) }, subtask });
    else if (directive === 'STNAME' && current) current.name = value;
    else if (directive === 'STDEP' && current)
      for (const name of wordsIn(value)) current.dependencies.push({ name, place });
    else if (LIKE_A_DIRECTIVE.some((pattern) => pattern.test(line.slice(command.length))))
      files.notUnderstood.add(place, line);
    const words = wordsIn(command);
    if (words.length > 0)
      gen.lines.push({ input: echoes ? { text: `${words.join(' ')}\n` } : { generator, arguments: words }, subtask });
  }
  return gen;
}

/** For each subtask, the numbers of those whose tests it has: itself, its dependencies, and theirs in turn. */
export function withDependencies({ subtasks }: Gen): Set<number>[] {
  if (subtasks.length > MAX_DEPENDENT_SUBTASKS && subtasks.some(({ dependencies }) => dependencies.length > 0))
    throw tooLarge(`gen/GEN: with #STDEP, a task is limited to ${MAX_DEPENDENT_SUBTASKS} subtasks. Join some.`);
  const numbersOf = ({ name, place }: GenSubtask['dependencies'][number]): number[] => {
    const numbers = subtasks.flatMap((subtask, index) => (name === '*' || subtask.name === name ? index + 1 : []));
    if (name === '*' || numbers.length === 1) return numbers;
    throw invalid(
      `${place}: #STDEP names ${name.slice(0, 60)}, which must be the #STNAME of just one subtask. Correct it.`,
    );
  };
  const direct = subtasks.map(({ dependencies }) => {
    const distinct = new Map(dependencies.map((one) => [one.name, one]));
    return [...distinct.values()].flatMap(numbersOf);
  });
  return subtasks.map((_, index) => {
    const reached = new Set([index + 1]);
    // A set's iterator visits what is added meanwhile.
    for (const number of reached) for (const next of direct[number - 1] ?? []) reached.add(next);
    return reached;
  });
}
