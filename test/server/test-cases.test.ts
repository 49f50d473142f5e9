import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { applyWaitingDraft } from '../support/problems.ts';

const TRAPPED = '17 30 1 7 48 54 28 11 22 24 42 44\n';
const FREE = '30 1 7 48 54 13 28 11 22 24 42 44\n';
const WHERE = 'practice/sahara';

const { admin, app } = await judgeForFile({ LINEJUDGE_INPUT_MIB: '1' });
const ada = await admin.newContestant('ada');

const add = (parts) => admin.api('POST', '/problems/sahara/tests', multipart(parts));
async function edit(name, parts) {
  await admin.api('PUT', `/problems/sahara/tests/${name}`, multipart(parts));
  return (await admin.tests('sahara'))[name];
}
const offered = async () =>
  (await ada.api('GET', '/contests/practice/problems/sahara')).body.tests.map(({ name }) => name);

describe('test cases', () => {
  it('works out the answer from the input alone, and lets earlier solves stand', async () => {
    await ada.submit(WHERE, await admin.answers('sahara'));
    expect(await admin.addTest('sahara', 'extra', `${TRAPPED}${FREE}0\n`)).toMatchObject({
      kind: 'secret',
      state: 'ready',
    });
    expect((await admin.answers('sahara')).extra).toBe('1. TRAPPED\n2. FREE\n');
    expect(await ada.scoreboard('practice')).toMatchObject([{ username: 'ada', solved: 1 }]);

    const bo = await admin.newContestant('bo');
    const { extra, ...earlier } = await admin.answers('sahara');
    await bo.submit(WHERE, earlier);
    expect((await bo.scoreboard('practice'))[1]).toMatchObject({ username: 'bo', solved: 0 });
    await bo.submit(WHERE, { extra });
    expect((await bo.scoreboard('practice'))[1]).toMatchObject({ username: 'bo', solved: 1 });
  });

  it("fails an invalid input with the validator's line and reason, and takes the corrected one by the same name", async () => {
    const failed = await admin.addTest('sahara', 'broken', `${FREE}${FREE.replace('44', '55')}0\n`);
    expect(failed).toMatchObject({ state: 'failed', message: expect.stringMatching(/Line 2: .*55/) });
    expect(await offered()).not.toContain('broken');
    expect((await ada.input(WHERE, 'broken')).status).toBe(404);
    expect((await admin.addTest('sahara', 'broken', `${FREE}0\n`)).state).toBe('ready');
  });

  it('fails where the solver disagrees with a supplied answer, and shows the difference', async () => {
    const test = await admin.addTest('sahara', 'disputed', `${TRAPPED}0\n`, { answer: ['1. FREE\n', 'x.ans'] });
    expect(test).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('differs from the supplied answer'),
    });
    expect((await admin.get('/admin/problems/sahara/tests/disputed')).text).toMatch(/<mark>TRAPPED<.*<mark>FREE</s);
  });

  it('cleans an input saved with a BOM and CRLF, and tells the admin', async () => {
    const test = await admin.addTest('sahara', 'notepad', `\ufeff${FREE.trim()}\r\n0`);
    expect(test.message).toMatch(/byte-order mark.*line ends/);
    expect((await ada.input(WHERE, 'notepad')).text).toBe(`${FREE}0\n`);
  });

  it('runs the solver once for each input', async () => {
    const answers = () => app.db.number('SELECT count(*) FROM answers');
    const before = answers();
    expect((await admin.addTest('sahara', 'twin', `${FREE}0\n`)).state).toBe('ready');
    expect(answers()).toBe(before);
  });

  it('keeps the old input while an edit fails, and recognises an output for it once one succeeds', async () => {
    await admin.addTest('sahara', 'growing', `${TRAPPED}0\n`);
    expect((await edit('growing', { input: 'nonsense' })).state).toBe('failed');
    expect((await ada.input(WHERE, 'growing')).text).toBe(`${TRAPPED}0\n`);

    expect((await edit('growing', { input: `${TRAPPED}${TRAPPED}0` })).state).toBe('ready');
    const [stale] = (await ada.submit(WHERE, { growing: '1. TRAPPED\n' })).outputs;
    expect(stale).toMatchObject({
      verdict: 'presentation-error',
      message: expect.stringContaining('download it again'),
    });
    expect((await ada.submit(WHERE, { growing: '1. TRAPPED\n2. TRAPPED\n' })).verdict).toBe('accepted');
  });

  it('lists 1, 2 and 10 in natural order', async () => {
    for (const name of ['10', '2', '1']) await admin.addTest('sahara', name, `${FREE}0\n`);
    expect((await offered()).slice(0, 5)).toEqual(['sample', 'small', '1', '2', '10']);
  });

  it('refuses an input one byte over the limit, by name, and saves nothing', async () => {
    const { status, body } = await add({ name: 'huge', input: [Buffer.alloc(2 ** 20 + 1, '0'), 'huge.in'] });
    expect([status, body.error.message]).toEqual([413, 'huge.in is larger than the limit of 1 MiB for one file.']);
    expect(await admin.tests('sahara')).not.toHaveProperty('huge');
  });

  it.each(['../up', 'a b', '.hidden', 'CON', 'files', ''])('refuses the name "%s"', async (name) => {
    expect((await add({ name, input: `${FREE}0\n` })).status).toBe(400);
  });

  it('refuses a name that is taken, in any case', async () => {
    expect((await add({ name: 'SMALL', input: `${FREE}0\n` })).status).toBe(409);
  });

  it('keeps solves when every test case is removed, and then refuses uploads', async () => {
    for (const name of Object.keys(await admin.tests('sahara'))) {
      await admin.api('DELETE', `/problems/sahara/tests/${name}`);
    }
    await applyWaitingDraft({ admin }, 'sahara');
    expect(await offered()).toEqual([]);
    expect((await ada.scoreboard('practice'))[0]).toMatchObject({ username: 'ada', solved: 1 });
    expect((await ada.send(WHERE, { small: ['x', 'x'] })).body.error.code).toBe('no-test-cases');
    expect((await ada.get('/contests/practice/problems/sahara')).text).toContain('no secret test cases yet');
  });
});
