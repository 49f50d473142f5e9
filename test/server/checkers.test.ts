import { describe, expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';
import { changeRules, makeProblem } from '../support/problems.ts';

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
  process.exit(code);`;

const site = await judgeForFile({ LINEJUDGE_RUN_SECONDS: '2' });
const { admin } = site;
const tests = { ten: { input: '7', points: '10' }, open: { input: '8', points: 'unbounded' } };
await makeProblem(site, 'icpc', { checker: [ICPC, 'check.js'] }, tests);
await makeProblem(site, 'testlib', { checker: [TESTLIB, 'check.js'], protocol: 'testlib' }, tests);
await site.newContest('cup', ['icpc', 'testlib'], { rule: 'points' });
const ada = await admin.newContestant('ada');

async function outcome(problem, test, told) {
  const [{ verdict, score }] = (await ada.submit(`cup/${problem}`, { [test]: JSON.stringify(told) })).outputs;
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

  it("gets the decoded output, and its judges' message stays with the admins", async () => {
    const saved = Buffer.from('\ufeff{"code":43,"teammessage":"<b>Too long</b>"}\r\n', 'utf16le');
    const { id, outputs } = await ada.submit('cup/icpc', { ten: saved });
    expect(outputs).toEqual([{ test: 'ten', verdict: 'wrong-answer', score: 0, message: '<b>Too long</b>' }]);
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
