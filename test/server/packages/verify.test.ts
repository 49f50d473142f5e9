import { expect, test } from 'vitest';
import { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { verifyTask } from '../../../server/domain/packages/verify-task.ts';
import { Runner } from '../../../worker/programs/runner.ts';
import { verify } from '../../../worker/verify/verify.ts';
import { filesIn, limits, newFolder, read } from './packages.ts';

const WITH_N = "const fs = require('fs'); const text = fs.readFileSync(0, 'utf8'); const n = Number(text);";
const printing = (expression) => `${WITH_N} console.log(${expression});`;

async function verified(files) {
  const home = newFolder();
  const blobs = new DiskBlobs(home);
  const task = JSON.parse(JSON.stringify(verifyTask(await read(files, {}, blobs))));
  const stored = filesIn(blobs.folder).length;
  const report = await verify({ blobs, runner: await Runner.create(blobs, home), limits: limits.run }, task);
  expect(filesIn(blobs.folder)).toHaveLength(stored);
  const lines = (findings) => findings.map(({ place, message }) => `${place}: ${message}`);
  return { ...report, faults: lines(report.faults), warnings: lines(report.warnings) };
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test.concurrent('every fault is reported at once, each with its place', async () => {
  const report = await verified({
    'data/sample/0.in': '0\n',
    'data/secret/2.in': '-2\n',
    'data/secret/2.ans': '5\n',
    'linejudge.yaml': 'generator: generators/g.js\nrecipes: {made: {seed: 1}}',
    'generators/g.js': 'process.exit(3)',
    'input_validators/v.js': `${WITH_N} console.error('below zero'); process.exit(n >= 0 ? 42 : 43);`,
    'submissions/accepted/a.js': printing('2 * n'),
    'submissions/accepted/b.js': printing('n === 1 ? 7 : n < 0 ? 5 : 0'),
    'submissions/wrong_answer/typo.js': 'let let let',
  });
  expect(report.faults).toEqual(
    matching(
      /^submissions\/wrong_answer\/typo.js: .*does not compile/,
      /^test case 2: input_validators\/v.js .*not valid: below zero/,
      /^test case 2: The reference solver's output differs/,
      /^test case made: The generator .* exited with code 3/,
      /^submissions\/accepted\/b.js: It should be accepted, but fails 1\./,
    ),
  );
});

test.concurrent('the grid shows what each test case catches', async () => {
  const report = await verified({
    'data/sample/0.in': '0\n',
    'submissions/accepted/a.js': printing('2 * n'),
    'submissions/run_time_error/crash.js': `${WITH_N} if (n) throw 1; console.log(0);`,
    'submissions/time_limit_exceeded/wait.js': `${printing('2 * n')} if (n) setInterval(() => {}, 1000);`,
    'submissions/wrong_answer/right.js': printing('n + n'),
    'submissions/wrong_answer/two.js': printing('2'),
  });
  expect(report.rows.map(({ cells }) => cells.map(({ result }) => result).join(' '))).toEqual([
    'accepted accepted',
    'accepted crashed',
    'accepted too-slow',
    'accepted accepted',
    'wrong-answer accepted',
  ]);
  expect(report.testCases).toEqual([
    { name: 'sample-0', kind: 'sample', catches: 1, catchesAlone: 0 },
    { name: '1', kind: 'secret', catches: 2, catchesAlone: 2 },
  ]);
  expect(report.faults).toEqual(matching(/right.js: It should be rejected/, /two.js: Only samples catch it/));
  expect(report.warnings).toEqual(matching(/no input validator/, /wait.js: Only its slowness is caught/));
});

test.concurrent('a checker must reject junk without crashing', async () => {
  const { faults } = await verified({
    'output_validator/check.js': `${WITH_N} if (!text) throw 1; process.exit(text.includes('qzx') ? 42 : 43);`,
  });
  expect(faults).toEqual(
    matching(
      /^output_validator\/check.js: It must reject an empty output/,
      /check.js: It accepts nonsense words/,
      /could not be tried on a valid output/,
    ),
  );
});

test.concurrent('a wrong solver is caught by scoring less, where scores have no bound', async () => {
  const { faults, rows } = await verified({
    'problem.yaml': 'type: scoring\nvalidation: custom score\n',
    'output_validators/check.js': `${WITH_N} if (!(n > 0 && n < 9)) process.exit(43);
      fs.writeFileSync(process.argv[4] + 'score.txt', text); process.exit(42);`,
    'submissions/accepted/a.js': printing('5'),
    'submissions/partially_accepted/b.js': printing('3'),
  });
  expect([faults, rows[1].cells[0].result]).toEqual([[], 'partial']);
});

test.concurrent('a problem with nothing to judge by is at fault', async () => {
  const { faults } = await verified({ 'data/secret/1.in': null, 'data/sample/1.in': '1\n' });
  expect(faults).toEqual(matching(/no secret test cases/, /^test case sample-1: It has no answer/));
});

test.concurrent.each([
  ['no answer', null, [/^output_validator\/check.js: It could not be tried on a valid output/]],
  ['an answer that it rejects', '3\n', [/^output_validator\/check.js: It could not be tried on a valid output/]],
  ['an answer that it accepts', '2\n', []],
])('a checker with no solver and %s', async (_, answer, expected) => {
  const { faults } = await verified({
    'output_validator/check.js': `${WITH_N} process.exit(n === 2 ? 42 : 43);`,
    'data/secret/1.ans': answer,
  });
  expect(faults).toEqual(matching(...expected));
});
