import { afterAll, describe, expect, it } from 'vitest';
import { MINUTE, openJudge } from '../support/judge.ts';
import { changeRules, makeGeneratedProblem, SQUARES } from '../support/problems.ts';

let site = await openJudge();
afterAll(() => site.stop());
const WHERE = 'cup/twice';
const PROBLEM = '/contests/cup/problems/twice';
await makeGeneratedProblem(site, 'twice', { count: 2, inputs: { sample: { input: '4', kind: 'sample' } } });
await site.newContest('cup', ['twice'], { personalInputs: true, freeze: site.iso(200) });
await site.admin.api('PUT', `${PROBLEM}/timing`, { timed: true, mostAttempts: 3, sampleFirst: true });
const [ada, bo] = [await site.admin.newContestant('ada'), await site.admin.newContestant('bo')];

const start = async (who) => (await who.api('POST', `${PROBLEM}/attempts`)).body;
const state = async (who) => (await who.api('GET', PROBLEM)).body.attempt;
const right = async (who, test) => ({ [test]: `${2 * (await who.input(WHERE, test)).text}` });
const cell = async (who, viewer = who) =>
  (await viewer.scoreboard('cup')).find(({ username }) => username === who.username).problems[0];

describe('timed attempts', () => {
  it('give no secret input until one is started, after the sample and outside a hold', async () => {
    expect((await ada.input(WHERE, 'n-1')).body.error.code).toBe('no-attempt');
    expect((await start(ada)).error.code).toBe('sample-first');
    await Promise.all([ada, bo].map((who) => who.submit(WHERE, { sample: '8' })));
    await site.admin.api('PUT', '/problems/twice/hold', { onHold: true });
    expect((await start(ada)).error.code).toBe('on-hold');
    await site.admin.api('PUT', '/problems/twice/hold', { onHold: false });
  });

  it('keep their timer and inputs through a second start and a restart of the server', async () => {
    const [first, second] = await Promise.all([start(ada), start(ada)]);
    expect([first.attempt, second.attempt]).toEqual(
      Array(2).fill({ status: 'open', seconds: 360, end: first.attempt.end, left: 2 }),
    );
    const output = await right(ada, 'n-1');

    await site.stop();
    site = await openJudge({ LINEJUDGE_DATA: site.data });
    for (const who of [ada, bo]) who.url = site.url;
    expect([await state(ada), await right(ada, 'n-1')]).toEqual([first.attempt, output]);
    expect((await ada.submit(WHERE, output)).verdict).toBe('accepted');
  });

  it('stay open after a presentation error or a refused file, and end with a wrong answer', async () => {
    const { 'n-2': text } = await right(ada, 'n-2');
    expect((await ada.submit(WHERE, { 'n-2': ` ${text}` })).verdict).toBe('presentation-error');
    expect((await ada.send(WHERE, { 'n-2': ['{\\rtf1 x}', 'x.rtf'] })).status).toBe(400);
    expect((await state(ada)).status).toBe('open');
    await ada.submit(WHERE, { 'n-2': '1' });
    expect((await ada.send(WHERE, { 'n-2': [text, 'x'] })).body.error.message).toMatch(/wrong answer has ended/);
    expect(await cell(ada)).toMatchObject({ solved: false, rejected: 1 });
  });

  it('carry nothing over, and cost one try when the time runs out', async () => {
    const old = await right(ada, 'n-1');
    await start(ada);
    expect((await ada.submit(WHERE, old)).outputs[0].message).toMatch(/input has changed/);
    await ada.submit(WHERE, await right(ada, 'n-2'));
    site.skip(6 * MINUTE);
    expect((await ada.send(WHERE, { 'n-1': [(await right(ada, 'n-1'))['n-1'], 'x'] })).body.error.message).toMatch(
      /time ran out/,
    );
    await expect.poll(() => cell(ada)).toMatchObject({ solved: false, rejected: 2 });
  });

  it('are limited, and an admin can give one back', async () => {
    await start(ada);
    await ada.submit(WHERE, { 'n-1': '1', 'n-2': '2' });
    expect([(await cell(ada)).rejected, (await start(ada)).error.code]).toEqual([3, 'no-attempts-left']);
    const { attempts } = (await site.admin.api('GET', '/contests/cup/attempts?username=ada')).body;
    await site.admin.api('POST', '/contests/cup/attempts/give-back', { ids: [attempts[1].id] });
    await start(ada);
    await ada.submit(WHERE, { ...(await right(ada, 'n-1')), ...(await right(ada, 'n-2')) });
    expect(await cell(ada)).toMatchObject({ solved: true, rejected: 2 });
  });

  it('are given back when a rejudge makes their verdict worse', async () => {
    const rejudge = await changeRules(site, 'twice', { solver: [SQUARES, 's.js'] });
    await site.admin.api('POST', `/problems/twice/rejudge/${rejudge.id}/apply`);
    expect([await cell(ada), await state(ada)]).toMatchObject([
      { solved: false, rejected: 1 },
      { status: 'given-back', left: 2 },
    ]);
  });

  it('show the public no timer that runs out in the freeze', async () => {
    await bo.submit(WHERE, { sample: '16' });
    site.skip(200 * MINUTE);
    await start(bo);
    site.skip(6 * MINUTE);
    await expect.poll(() => cell(bo, site.admin)).toMatchObject({ rejected: 1 });
    expect(await cell(bo, site.stranger)).toMatchObject({ rejected: 0, pending: 0 });
  });
});
