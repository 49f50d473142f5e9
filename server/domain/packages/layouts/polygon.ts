// Polygon's full and standard packages.
import { XMLParser } from 'fast-xml-parser';
import { z } from 'zod';
import { invalid } from '../../../base/refusal.ts';
import { runsContestants } from '../entries.ts';
import type { PackageFiles } from '../package-files.ts';
import { checkedSettings, points } from '../settings-file.ts';
import type { DescribedTest, Reader, Subtask } from './description.ts';
import { padded, wordsIn } from './description.ts';
import { sourceNamed } from './gather-program.ts';
import { languageCalled } from './language-names.ts';

const LISTED = ['name', 'statement', 'testset', 'test', 'group', 'dependency', 'validator', 'solution'];
const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
  isArray: (name, _path, _isLeaf, isAttribute) => !isAttribute && LISTED.includes(name),
});

/** The children of one name in an element that may be empty or absent. */
const listOf = <Item extends z.ZodType>(name: string, item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess(
    (parent) => ((parent as Record<string, unknown[]>)?.[name] ?? []).map((one) => one || {}),
    z.array(item),
  );

const program = z.object({ source: z.object({ path: z.string() }), tag: z.string().optional() });
const test = z.object({
  cmd: z.string().optional(),
  'from-file': z.string().optional(),
  sample: z.string().optional(),
  points: points.optional(),
  group: z.string().default(''),
});
const group = z.object({
  name: z.string(),
  points: points.optional(),
  'points-policy': z.string().optional(),
  dependencies: listOf('dependency', z.object({ group: z.string() })),
});
const testset = z.object({
  name: z.string(),
  'input-path-pattern': z.string(),
  'answer-path-pattern': z.string().default(''),
  tests: listOf('test', test),
  groups: listOf('group', group),
});
const problemXml = z.object({
  problem: z.object({
    names: listOf('name', z.object({ language: z.string(), value: z.string() })),
    statements: listOf('statement', z.object({ language: z.string(), path: z.string() })),
    judging: z.object({
      'input-file': z.string().default(''),
      'output-file': z.string().default(''),
      testset: z.array(testset),
    }),
    assets: z.object({
      checker: program.optional(),
      interactor: z.unknown().optional(),
      validators: listOf('validator', program),
      solutions: listOf('solution', program),
    }),
  }),
});

function parseXml(text: string): unknown {
  try {
    return parser.parse(text, true);
  } catch (error) {
    throw invalid(`problem.xml is not valid XML: ${(error as Error).message}. Download the package again.`);
  }
}

type Test = DescribedTest & Omit<z.output<typeof test>, 'points'> & { points: number };

function testsOf(files: PackageFiles, set: z.output<typeof testset>): Test[] {
  const isScored = [...set.tests, ...set.groups].some(({ points }) => points);
  return set.tests.map((given, index) => {
    const filled = (pattern: string): string =>
      pattern.replace(/%0?(\d?)d/, (_, digits) => padded(index + 1, Number(digits)));
    const [path, [command, ...words]] = [filled(set['input-path-pattern']), wordsIn(given.cmd ?? '')];
    if (!files.has(path) && given['from-file'])
      throw invalid(
        `${path} is one of several that a generator writes at once. Import the full package, which holds it.`,
      );
    const generator = sourceNamed(files, `files/${command}`) ?? `files/${command}`;
    return {
      ...given,
      name: padded(index + 1, 2),
      input: files.has(path) || !command ? { path } : { generator, arguments: words },
      answer: filled(set['answer-path-pattern']),
      points: given.points ?? Number(!isScored && given.sample !== 'true'),
      validatorArguments: ['--testset', set.name, ...(given.group ? ['--group', given.group] : [])],
    };
  });
}

function subtasksOf(tests: Test[], groups: z.output<typeof group>[]): Subtask[] {
  const byGroup = new Map<string, Test[]>();
  for (const one of tests) if (!byGroup.get(one.group)?.push(one)) byGroup.set(one.group, [one]);
  const byName = new Map(groups.map((one) => [one.name, one]));
  return [...byGroup].map(([name, own]): Subtask => {
    const given = byName.get(name);
    const requires = given?.dependencies.flatMap(({ group }) => (byGroup.has(group) ? group : [])) ?? [];
    if (given?.['points-policy'] !== 'complete-group')
      return { name, aggregation: 'sum', points: 0, tests: own, requires };
    const points = own.reduce((sum, one) => sum + one.points, 0) || (given.points ?? 0);
    return { name, aggregation: 'pass-fail', points, tests: own.map((one) => ({ ...one, points })), requires };
  });
}

export const readPolygon: Reader = async (files) => {
  files.refuseBrokenLinks(/^(tests|files)\b/);
  const { names, statements, judging, assets } = checkedSettings(
    problemXml,
    'problem.xml',
    parseXml(await files.text('problem.xml')),
  ).problem;
  if (assets.interactor !== undefined) throw runsContestants('problem.xml', 'interactive');
  const set = judging.testset.find(({ name }) => name === 'tests');
  if (!set) throw invalid('problem.xml has no testset called "tests". Add one in Polygon.');
  const tests = testsOf(files, set);
  const needed = new Set(set.groups.flatMap((one) => one.dependencies.map(({ group }) => group)));
  const withSecretTests = new Set(tests.flatMap((one) => (one.sample ? [] : one.group)));
  // A sample earns nothing here, so one that bears on the score is a secret test case too.
  const isPlainSample = ({ sample, points, group }: Test): boolean =>
    sample === 'true' && points === 0 && !(needed.has(group) && withSecretTests.has(group));
  const tagged = (pattern: RegExp): string[] =>
    assets.solutions.flatMap(({ tag = '', source }) => (pattern.test(tag) ? source.path : []));
  const checker = assets.checker?.source.path ?? '';
  if (files.has(checker) && /\bquitp\b/.test(await files.startOf(checker)))
    files.doubt(
      `${checker} gives points by quitp, which has no scale. They are taken as the test's points, or in a complete group as the group's.`,
    );
  const present = statements.filter(({ path }) => files.has(path));
  // Its own rendering knows all of its macros.
  const rendered = new Set(present.flatMap(({ language, path }) => (path.endsWith('.html') ? language : [])));
  const { 'input-file': input, 'output-file': output } = judging;
  return {
    title: (names.find(({ language }) => language === 'english') ?? names[0])?.value ?? '',
    statements: present
      .filter(({ language, path }) => !(path.endsWith('.tex') && rendered.has(language)))
      .map(({ language, path }) => ({ path, language: languageCalled(language) ?? 'und' })),
    attachments: [],
    samples: tests.filter(({ sample }) => sample === 'true').map(({ points: _, ...sample }) => sample),
    subtasks: subtasksOf(
      tests.filter((one) => !isPlainSample(one)),
      set.groups,
    ),
    checker: assets.checker ? { source: assets.checker.source.path, protocol: 'testlib' } : null,
    solver: tagged(/^main$/)[0],
    wrongSolvers: tagged(/^(rejected|wrong-answer)$/),
    validators: assets.validators.map(({ source }) => source.path),
    ...(input + output && { solverFiles: { input, output } }),
  };
};
