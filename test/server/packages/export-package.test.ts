import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { defaultComparison } from '../../../common/compare/rules.ts';
import { packageRoot } from '../../../common/package-root.ts';
import { languageOfFile } from '../../../common/programs/languages.ts';
import { POINT } from '../../../common/verdict.ts';
import { packageEntries } from '../../../server/domain/packages/export-package.ts';
import { readPackageFolder } from '../../../server/domain/packages/read-package.ts';
import { defaultTestSettings, emptyRules } from '../../../server/domain/problems/model.ts';
import { inListOrder } from '../../../server/domain/problems/test-names.ts';
import { blobs, inputsAt, limits, read, readPackageZip, textOf, writeZip } from './packages.ts';

const [one, two] = await Promise.all(['1\n', '2\n'].map((text) => blobs.put([Buffer.from(text)])));

const program = (path, companions = [], blob = one) => ({
  path,
  language: languageOfFile(path),
  files: Object.fromEntries([path, ...companions].map((file) => [file, blob.hash])),
});

const handMade = (rules, others = {}) => ({
  title: 'Made: by hand',
  titles: {},
  example: false,
  statement: { format: 'markdown', text: 'No final\r\nnewline', files: { 'spare.png': one }, attachments: { a: two } },
  origin: { metadata: {}, notes: [] },
  rules: { ...emptyRules, ...rules },
  testCases: [
    { name: '1', kind: 'secret', input: one, suppliedAnswer: null, recipe: null, settings: defaultTestSettings },
  ],
  ...others,
});

async function reimported(content) {
  const files = [...packageEntries('slug', content)].map(([path, file]) => [
    path,
    typeof file === 'string' ? file : readFileSync(blobs.pathOf(file.hash)),
  ]);
  return readPackageZip(await writeZip(Object.fromEntries(files)), blobs, limits);
}

async function expectRoundTrip(content) {
  const again = await reimported(content);
  expect(again).toEqual(content);
  expect([...packageEntries('slug', again)]).toEqual([...packageEntries('slug', content)]);
}

test.each(['sahara', 'triominos'])('%s comes back unchanged', async (slug) => {
  await expectRoundTrip(await readPackageFolder(join(packageRoot, 'problems', slug), blobs, limits));
});

test('a legacy package comes back unchanged, from files that other judges can read', async () => {
  const content = await read({
    ...inputsAt('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1'),
    'data/secret/1.in': null,
    'problem.yaml': 'name: Old\ntype: scoring\nvalidation: custom\nvalidator_flags: loose\nauthor: Ada\n',
    'data/secret/a/testdata.yaml': 'accept_score: 40\ngrader_flags: min\ninput_validator_flags: small\n',
    'output_validators/check/check.cc': '',
    'output_validators/check/check.h': '',
    'input_validators/format.ctd': '',
    'submissions/accepted/a.py': '',
    'submissions/accepted/many/Main.java': '',
    'submissions/wrong_answer/b.py': '',
  });
  await expectRoundTrip(content);
  const settings = (path) => parse(packageEntries('old', content).get(`old/${path}`));
  expect(settings('problem.yaml')).toMatchObject({ problem_format_version: '2025-09', uuid: expect.any(String) });
  expect(settings('data/secret/test_group.yaml').max_score).toBe(41);
  expect(settings('data/secret/a/test_group.yaml')).toEqual({
    max_score: 40,
    score_aggregation: 'min',
    input_validator_args: ['small'],
    output_validator_args: ['loose'],
  });
  expect(Object.keys(settings('linejudge.yaml'))).toEqual(['comparison', 'reference_solver', 'checkers', 'notes']);
});

test.each([
  ['nothing in it', handMade({}, { testCases: [] })],
  ['a table', handMade({ comparison: { ...defaultComparison, mode: 'table', measure: 'auc' } })],
  ['no solver', handMade({ trialSolvers: [{ program: program('submissions/accepted/a.py'), expected: 'accepted' }] })],
  [
    'a PDF',
    handMade({}, { statement: { format: 'pdf', text: 'My task.pdf', files: { 'My task.pdf': one }, attachments: {} } }),
  ],
  [
    'every program',
    handMade({
      solver: program('submissions/accepted/solver.ts'),
      generator: program('generators/generator.ts', ['lib/random.ts']),
      validators: [program('input_validators/validator.cpp', ['input_validators/testlib.h'])],
      checkers: [{ program: program('output_validator/checker.py'), protocol: 'testlib' }],
      visualiser: program('output_visualizer/visualiser.py'),
      objective: 'min',
    }),
  ],
])('a problem with %s comes back unchanged', (_, content) => expectRoundTrip(content));

test('two programs that share a path both survive', async () => {
  const path = 'submissions/accepted/solver.py';
  const trialSolvers = [{ program: program(path, [], two), expected: 'accepted' }];
  const { rules } = await reimported(handMade({ solver: program(path), trialSolvers }));
  const sourceOf = ({ files }) => textOf({ hash: Object.values(files)[0] });
  expect([rules.solver, rules.trialSolvers[0].program].map(sourceOf)).toEqual(['1\n', '2\n']);
});

test('any test set comes back unchanged', async () => {
  const word = fc.constantFrom('007', '1e3', 'true', 'null', '', 'two words', '-n', '5', 'a: b', '#', 'x\ny');
  const words = fc.array(word, { maxLength: 2 });
  const groupName = fc.constantFrom('', 'g', 'g/deep', 'sample', '7', 'odd name');
  const comparison = fc.constantFrom(defaultComparison, {
    ...defaultComparison,
    mode: 'tokens',
    absoluteTolerance: 1e-7,
    masks: ['\\d+$'],
  });
  const record = (model) => fc.record(model, { noNullPrototype: true });
  const testCase = record({
    name: fc.constantFrom('1', '02', 'g-1', 'sample', 'test_group', 'a.in', 'null', '1e3'),
    kind: fc.constantFrom('sample', 'secret', 'secret'),
    input: fc.constantFrom(one, null),
    suppliedAnswer: fc.constantFrom(two, null),
    recipe: fc.option(record({ seed: word, arguments: words, personalArguments: fc.option(words) }), { freq: 2 }),
    settings: record({
      group: groupName,
      maxScore: fc.constantFrom(POINT, POINT, 0, 1, 33_333_333, null),
      target: fc.constantFrom(null, 0, 1e-9, 1e15 + 1),
      inputName: fc.constantFrom(null, 'test.csv'),
      comparison: fc.option(comparison, { freq: 2 }),
      checkerArguments: words,
      validatorArguments: words,
    }),
  }).filter(({ input, recipe }) => input !== null || recipe !== null);
  const group = record({
    name: groupName,
    aggregation: fc.constantFrom('sum', 'avg', 'min', 'max', 'pass-fail'),
    requires: fc.subarray(['g', 'g/deep']),
  });
  const byName = { selector: ({ name }) => name, maxLength: 4 };
  const checkers = fc.subarray([{ program: program('output_validator/checker.py'), protocol: 'icpc' }]);
  const rules = record({ groups: fc.uniqueArray(group, byName), comparison, checkers });
  await fc.assert(
    fc.asyncProperty(rules, fc.uniqueArray(testCase, byName), (given, testCases) =>
      expectRoundTrip(handMade(given, { testCases: testCases.toSorted(inListOrder) })),
    ),
    { seed: 7, numRuns: 25 },
  );
});
