import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';
import { read } from './packages/packages.ts';

// Each checker does what the output tells it to, so that one program can play every part.
const ICPC = `const fs = require('fs');
  const [, , input, answer, feedback] = process.argv;
  const output = fs.readFileSync(0, 'utf8');
  if (output === 'hang\\n') for (;;);
  const { code, ...files } = JSON.parse(output);
  fs.writeFileSync(feedback + 'judgemessage.txt', 'input ' + fs.readFileSync(input, 'utf8') + 'output ' + JSON.stringify(output));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(feedback + name + '.txt', text);
  process.exit(code);`;
const TESTLIB = `const { code, said } = JSON.parse(require('fs').readFileSync(process.argv[3], 'utf8'));
  console.error(said);
  process.exitCode = code;`;
const CMS = `const { code = 0, printed, said } = JSON.parse(require('fs').readFileSync(process.argv[4], 'utf8'));
  console.log(printed);
  console.error(said);
  process.exit(code);`;

const site = await judgeForFile({ LINEJUDGE_RUN_SECONDS: '2' });
const { admin } = site;
const tests = { ten: { input: '7', points: '10' }, open: { input: '8', points: 'unbounded' } };
await makeProblem(site, 'icpc', { checker: [ICPC, 'check.js'] }, tests);
await makeProblem(site, 'testlib', { checker: [TESTLIB, 'check.js'], protocol: 'testlib' }, tests);
await makeProblem(site, 'cms', { checker: [CMS, 'check.js'], protocol: 'cms' }, tests);
await makeProblem(site, 'fraction', { checker: [TESTLIB, 'check.js'], protocol: 'testlib-fraction' }, tests);
await site.newContest('cup', ['icpc', 'testlib'], { rule: 'points' });
await site.newContest('other', ['cms', 'fraction', 'testlib'], { rule: 'points' });
const ada = await admin.newContestant('ada');

async function outcome(problem, test, told, contest = 'cup') {
  const [{ verdict, score }] = (await ada.submit(`${contest}/${problem}`, { [test]: JSON.stringify(told) })).outputs;
  return `${verdict} ${score}`;
}

describe('checkers', () => {
  it.each([
    ['ten', { code: 42 }, 'accepted 10'],
    ['ten', { code: 43 }, 'wrong-answer 0'],
    ['ten', { code: 42, score: '2.5' }, 'partial 2.5'],
    ['ten', { code: 42, score_multiplier: '0.3' }, 'partial 3'],
    ['open', { code: 42, score: '1234567.000001' }, 'accepted 1234567.000001'],
    ['ten', { code: 0 }, 'judge-error 0'],
    ['ten', { code: 42, score: '10.5' }, 'judge-error 0'],
    ['ten', { code: 42, score: '-1' }, 'judge-error 0'],
    ['ten', { code: 42, score: 'nan' }, 'judge-error 0'],
    ['open', { code: 42 }, 'judge-error 0'],
  ])('ICPC on %s: %j gives %s', async (test, told, expected) =>
    expect(await outcome('icpc', test, told)).toBe(expected),
  );

  it.each([
    ['ten', { code: 0, said: 'ok' }, 'accepted 10'],
    ['ten', { code: 1, said: 'wrong answer expected 5' }, 'wrong-answer 0'],
    ['ten', { code: 2, said: 'wrong output format' }, 'wrong-answer 0'],
    ['ten', { code: 3, said: 'FAIL' }, 'judge-error 0'],
    ['ten', { code: 1, said: 'partially correct (1) close' }, 'partial 0.1'],
    ['open', { code: 7, said: 'points 99.5 good' }, 'accepted 99.5'],
    ['ten', null, 'judge-error 0'],
  ])('testlib on %s: %j gives %s', async (test, told, expected) =>
    expect(await outcome('testlib', test, told)).toBe(expected),
  );

  it.each([
    ['testlib', { code: 0, said: 'reading the jury\npartially correct (0) none' }, 'partial 0'],
    ['testlib', { code: 50, said: 'no line end: partially correct (50) half' }, 'partial 5'],
    ['testlib', { code: 7, said: `${'a long note\n'.repeat(20_000)}points 2.5` }, 'partial 2.5'],
    ['testlib', { code: 1, said: 'wrong answer found "partially correct (1)"' }, 'wrong-answer 0'],
    ['testlib', { code: 1, said: 'wrong answer found:\npartially correct (1)' }, 'wrong-answer 0'],
    ['testlib', { code: 7, said: 'max points 10\npoints 2 unknown word:\npoints 10' }, 'partial 2'],
    ['testlib', { code: 0, said: 'partially correct (50)' }, 'partial 5'],
    ['fraction', { code: 7, said: 'points 0.25' }, 'partial 2.5'],
    ['cms', { printed: '1', said: 'translate:success' }, 'accepted 10'],
    ['cms', { printed: '0.8', said: 'Partially Correct' }, 'partial 8'],
    ['cms', { printed: '0', said: 'Wrong Answer' }, 'wrong-answer 0'],
    ['cms', { printed: '0', said: 'Judge Failure; Contact staff!' }, 'judge-error 0'],
    ['cms', { printed: '1.5', said: 'Correct' }, 'judge-error 0'],
    ['cms', { printed: '', said: 'Correct' }, 'judge-error 0'],
    ['cms', { printed: '1', said: 'Correct', code: 1 }, 'judge-error 0'],
  ])('%s, case %#', async (problem, told, expected) =>
    expect(await outcome(problem, 'ten', told, 'other')).toBe(expected),
  );

  it("shows the contestant a CMS checker's first line, and no more", async () => {
    const told = { printed: '0', said: 'Wrong Answer\nexpected 14' };
    expect((await ada.submit('other/cms', { ten: JSON.stringify(told) })).outputs[0].message).toBe('Wrong Answer');
  });

  it("knows the IOI's testlib by its header, and takes no such checker's exit code for a verdict", async () => {
    const header = '// registerChecker( _sv\n';
    const { rules } = await read({
      'output_validator/check.cpp': '#include "testlib.h"',
      'output_validator/testlib.h': header,
    });
    expect(rules.checkers[0].protocol).toBe('cms');
    const misnamed = "console.log(0); console.error('Wrong Answer')";
    await makeProblem(site, 'misnamed', { checker: [misnamed, 'check.js'], protocol: 'testlib' }, tests);
    await site.newContest('misnamed', ['misnamed']);
    expect(await outcome('misnamed', 'ten', 'junk', 'misnamed')).toBe('judge-error 0');
  });

  it("gets the decoded output, and its judges' message stays with the admins", async () => {
    const saved = Buffer.from('\ufeff{"code":43,"teammessage":"<b>Too long</b>"}\r\n', 'utf16le');
    const { id, outputs } = await ada.submit('cup/icpc', { ten: saved });
    expect(outputs).toEqual([
      { test: 'ten', verdict: 'wrong-answer', score: 0, value: null, message: '<b>Too long</b>' },
    ]);
    expect((await ada.get(`/submissions/${id}`)).text).toContain('&lt;b&gt;Too long');
    expect((await admin.api('GET', `/submissions/${id}`)).body.outputs[0].adminMessage).toMatch(
      /^input 7\noutput "\{.*\}\\n"$/,
    );
  });

  it('a hang is a judge error that the admin is shown, and is tried afresh when sent again', async () => {
    const { id, verdict } = await ada.submit('cup/icpc', { ten: 'hang' });
    expect(verdict).toBe('judge-error');
    expect((await admin.get('/admin')).text).toContain(`/submissions/${id}"`);
    expect((await admin.get(`/submissions/${id}`)).text).toContain('ran past the time limit');
    expect((await ada.get(`/submissions/${id}`)).text).not.toContain('time limit');

    expect((await ada.send('cup/icpc', { ten: ['hang', 'x'] })).body.id).toBe(id);
    expect((await ada.api('GET', `/submissions/${id}`)).body.status).toBe('pending');
  });

  it('the best score on each test case counts', async () => {
    const { problems, score } = (await ada.scoreboard('cup'))[0];
    expect([problems.map((problem) => problem.score), score]).toEqual([[1234577.000001, 109.5], 1234686.500001]);
  });

  it('a solver that always fails shows its error output, and a mended one brings the test case back', async () => {
    const failed = await makeProblem(
      site,
      'broken',
      { solver: ['console.error("no luck"); process.exit(1)', 's.js'] },
      { one: '1' },
    );
    expect(failed.one).toMatchObject({
      state: 'failed',
      message: expect.stringMatching(/exited with code 1.*no luck/s),
    });
    expect(await changeRules(site, 'broken', { solver: ['console.log(2)', 's.js'] })).toBeNull();
    expect((await admin.tests('broken')).one.state).toBe('ready');
  });
});
