// The tests and groups of a Polygon package.
import { groupedBy } from '../../../../common/grouped-by.ts';
import { someOf } from '../../../../common/verify/some-of.ts';
import { invalid } from '../../../base/refusal.ts';
import type { PackageFiles } from '../package-files.ts';
import { type DescribedTest, type Description, padded, type Subtask, wordsIn } from './description.ts';
import { sourceNamed } from './gather-program.ts';
import type { Testset } from './polygon-xml.ts';

const MAIN = 'tests';

type Test = DescribedTest & { sample: boolean; group: string; points: number };

/** Another testset's tests and groups have its name before theirs. */
const nameIn = (set: Testset, name: string): string => (set.name === MAIN || !name ? name : `${set.name}-${name}`);

/** Polygon judges by the testset "tests". Which others count is a contest's choice, and the package does not say. */
function playedSets(files: PackageFiles, all: Testset[]): Testset[] {
  const main = all.filter(({ name }) => name === MAIN);
  const others = all.filter(({ name, tests }) => name !== MAIN && tests.test.length > 0);
  if (!main.some(({ tests }) => tests.test.some(({ sample, points }) => !sample || points))) {
    if (others.length > 1)
      files.doubt(
        `problem.xml: the testsets ${someOf(others.map(({ name }) => name))} all count here, and are added up.`,
      );
    return [...main, ...others];
  }
  for (const { name } of others) {
    const note = `problem.xml: the testset ${name} is left out. Only "tests" counts here.`;
    // Pretests only give early feedback.
    if (name === 'pretests') files.notes.add(note);
    else files.doubt(note);
  }
  return main;
}

function testsOf(files: PackageFiles, set: Testset, isScored: boolean): Test[] {
  const { 'test-count': count, tests } = set;
  if (count && Number(count) !== tests.test.length)
    files.doubt(
      `problem.xml: the testset ${set.name} has a test-count of ${count}, and lists ${tests.test.length}. Only those count here.`,
    );
  return tests.test.map((given, index) => {
    const filled = (pattern: string): string =>
      pattern.replace(/%0?(\d?)d/, (_, digits) => padded(index + 1, Number(digits)));
    const path = filled(set['input-path-pattern']);
    const [command, ...words] = wordsIn(given.cmd ?? '');
    if (!files.has(path) && given['from-file'])
      throw invalid(
        `${path} is one of several that a generator writes at once. Import the full package, which holds it.`,
      );
    const generator = sourceNamed(files, `files/${command}`) ?? `files/${command}`;
    return {
      name: nameIn(set, padded(index + 1, 2)),
      sample: given.sample,
      group: given.group,
      input: files.has(path) || !command ? { path } : { generator, arguments: words },
      answer: filled(set['answer-path-pattern']),
      points: given.points ?? Number(!isScored && !given.sample),
      validatorArguments: ['--testset', set.name, ...(given.group ? ['--group', given.group] : [])],
    };
  });
}

const totalOf = (tests: Test[]): number => tests.reduce((sum, { points }) => sum + points, 0);

function askAboutGroups(files: PackageFiles, set: Testset, tests: Test[]): void {
  const byGroup = groupedBy(tests, ({ group }) => group);
  const known = new Set([...byGroup.keys(), ...set.groups.group.map(({ name }) => name)]);
  for (const { name, points, 'points-policy': policy, dependencies } of set.groups.group) {
    const ask = (text: string): void => files.notUnderstood.add(`problem.xml, group ${name.slice(0, 40)}`, text);
    if (policy !== 'complete-group' && policy !== 'each-test') ask(`points-policy=${policy}`);
    for (const { group } of dependencies.dependency) if (!known.has(group)) ask(`dependency group=${group}`);
    const total = totalOf(byGroup.get(name) ?? []);
    const standsIn = total === 0 && policy === 'complete-group' && byGroup.has(name);
    if (points && !standsIn && Math.abs(points - total) > 1e-6)
      files.doubt(
        `problem.xml: the group ${name} has ${points} points, and its tests ${total}. The tests' points count here.`,
      );
  }
}

function subtasksOf(set: Testset, tests: Test[]): Subtask[] {
  const dependenciesOf = new Map(
    set.groups.group.map((one) => [one.name, one.dependencies.dependency.map(({ group }) => group)]),
  );
  const needed = new Set([...dependenciesOf.values()].flat());
  const withSecretTests = new Set(tests.flatMap((one) => (one.sample ? [] : one.group)));
  // A sample earns nothing here, so one that bears on the score is a secret test case too.
  const isPlainSample = ({ sample, points, group }: Test): boolean =>
    sample && points === 0 && !(needed.has(group) && withSecretTests.has(group));
  const byGroup = groupedBy(
    tests.filter((one) => !isPlainSample(one)),
    ({ group }) => group,
  );
  const byName = new Map(set.groups.group.map((one) => [one.name, one]));
  return [...byGroup].map(([group, own]): Subtask => {
    const given = byName.get(group);
    const name = nameIn(set, group);
    const requires = (dependenciesOf.get(group) ?? []).flatMap((other) =>
      byGroup.has(other) ? nameIn(set, other) : [],
    );
    if (given?.['points-policy'] !== 'complete-group')
      return { name, aggregation: 'sum', points: 0, tests: own, requires };
    const points = totalOf(own) || (given.points ?? 0);
    return { name, aggregation: 'pass-fail', points, tests: own.map((one) => ({ ...one, points })), requires };
  });
}

/** Each language's folder has every example as the statement shows it, in the samples' order. English comes first. */
function examplesOf(files: PackageFiles, samples: number): string[] {
  const all = files.paths.filter((path) => /^statement(s|-sections)\/[^/]+\/example\.\d+$/.test(path)).sort();
  const folders = [...groupedBy(all, (path) => path.replace(/[^/]+$/, ''))];
  const [, examples = []] = folders.find(([folder]) => folder.endsWith('/english/')) ?? folders[0] ?? [];
  if (examples.length === 0 || examples.length === samples) return examples;
  files.notes.add(
    `${someOf(examples)}: there is not one for each sample, so the statement shows the samples as they are judged.`,
  );
  return [];
}

export function readTests(files: PackageFiles, all: Testset[]): Pick<Description, 'samples' | 'subtasks'> {
  const sets = playedSets(files, all);
  const isScored = sets.some(({ tests, groups }) => [...tests.test, ...groups.group].some(({ points }) => points));
  const read = sets.map((set) => ({ set, tests: testsOf(files, set, isScored) }));
  for (const { set, tests } of read) askAboutGroups(files, set, tests);
  const samples = read.flatMap(({ tests }) => tests.filter(({ sample }) => sample));
  const examples = examplesOf(files, samples.length);
  return {
    samples: samples.map(({ points: _, ...sample }, index) => {
      const input = examples[index];
      return { ...sample, shown: input === undefined ? undefined : { input, answer: `${input}.a` } };
    }),
    subtasks: read.flatMap(({ set, tests }) => subtasksOf(set, tests)),
  };
}
