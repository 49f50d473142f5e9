// How an Italian task is scored: as task.yaml states, or else as CMS or task-maker reads gen/GEN.
import { someOf } from '../../../../common/verify/some-of.ts';
import { invalid } from '../../../base/refusal.ts';
import type { PackageFiles } from '../package-files.ts';
import type { DescribedTest, Subtask } from './description.ts';
import { type Gen, withDependencies } from './italian-gen.ts';
import { statesScoring, type Task } from './italian-settings.ts';

/** The shares of its tests' outcomes are added up. */
const summed = (name: string, points: number, tests: DescribedTest[]): Subtask => ({
  name,
  aggregation: 'sum',
  points: points / Math.max(1, tests.length),
  tests,
});

function chosen(
  files: PackageFiles,
  tests: DescribedTest[],
  which: number | string | string[],
  taken: number,
): DescribedTest[] {
  if (typeof which === 'number') {
    if (taken + which > tests.length) files.doubt('task.yaml: score_type_parameters count more tests than there are.');
    return tests.slice(taken, taken + which);
  }
  if (Array.isArray(which)) {
    const numbers = new Set(which.map(Number));
    for (const name of which)
      if (!tests[Number(name)]) files.notUnderstood.add('task.yaml', `score_type_parameters: ${name}`);
    return tests.filter((_, number) => numbers.has(number));
  }
  try {
    const pattern = new RegExp(`^(?:${which})`);
    return tests.filter(({ name }) => pattern.test(name));
  } catch {
    throw invalid(`task.yaml: score_type_parameters: ${which} is no regular expression. Correct it.`);
  }
}

function asStated(files: PackageFiles, task: Task, tests: DescribedTest[]): Subtask[] {
  const { score_type: type, score_type_parameters: given } = task;
  if (type === 'sum' && typeof given === 'number') return [{ name: '', aggregation: 'sum', points: given, tests }];
  const mismatch = invalid('task.yaml: score_type_parameters do not fit the score_type. Correct them.');
  if (!Array.isArray(given)) throw mismatch;
  let taken = 0;
  return given.map((one, index): Subtask => {
    const [points, which, threshold] = Array.isArray(one) ? one : [one.max_score, one.testcases, one.threshold];
    const name = `subtask${index + 1}`;
    const own = chosen(files, tests, which, taken);
    taken += own.length;
    if (type === 'sum') return summed(name, points, own);
    if (type !== 'groupthreshold')
      return { name, aggregation: type === 'groupmul' ? 'product' : 'min', points, tests: own };
    if (threshold === undefined) throw mismatch;
    return { name, aggregation: 'pass-fail', points, tests: own, checkerArguments: ['threshold', `${threshold}`] };
  });
}

export function subtasksOf(files: PackageFiles, task: Task, gen: Gen, tests: DescribedTest[]): Subtask[] {
  if (statesScoring(task)) return asStated(files, task, tests);
  const isTaskMakers = task.path === 'task.yaml.orig';
  // CMS takes the least outcome even of a lone subtask, and passes over a score_type that stands alone.
  const usual = gen.subtasks.length > (isTaskMakers ? 1 : 0) ? 'min' : 'sum';
  const asked = task.score_type === 'groupmin' ? 'min' : (task.score_type ?? usual);
  const type = isTaskMakers && (asked === 'min' || asked === 'sum') ? asked : usual;
  if (type !== asked || task.score_type_parameters !== undefined)
    files.doubt(
      `${task.path}: score_type is passed over. CMS takes it only from a task.yaml that has score_type_parameters and n_input too.`,
    );
  const scored = (name: string, points: number, own: DescribedTest[]): Subtask =>
    type === 'sum' ? summed(name, points, own) : { name, aggregation: 'min', points, tests: own };
  if (gen.subtasks.length === 0) return [scored(type === 'sum' ? '' : 'subtask1', task.total_value, tests)];

  const outside = tests.filter((_, index) => !gen.lines[index]?.subtask).map(({ name }) => name);
  if (outside.length > 0) files.doubt(`gen/GEN: these tests are in no subtask, and are left out: ${someOf(outside)}.`);
  const [dependency] = gen.subtasks.flatMap(({ dependencies }) => dependencies);
  if (dependency && !isTaskMakers)
    files.doubt(`${dependency.place}: #STDEP is passed over, as CMS does. It counts only with a task.yaml.orig.`);
  const reached = isTaskMakers ? withDependencies(gen) : gen.subtasks.map((_, index) => new Set([index + 1]));
  return gen.subtasks.map(({ points }, index) =>
    scored(
      `subtask${index + 1}`,
      points,
      tests.filter((_, test) => reached[index]?.has(gen.lines[test]?.subtask ?? 0)),
    ),
  );
}
