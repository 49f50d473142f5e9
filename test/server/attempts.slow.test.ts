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
const ada = await site.admin.newContestant('ada');
const bo = await site.admin.newContestant('bo');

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
    site.advance(6 * MINUTE);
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
    expect((await site.admin.get('/admin/audit-log')).text).toMatch(/1 attempt<.*ada on \S+, started /s);
    await start(ada);
    await ada.submit(WHERE, { ...(await right(ada, 'n-1')), ...(await right(ada, 'n-2')) });
    expect(await cell(ada)).toMatchObject({ solved: true, rejected: 2 });
  });

  it('are given back by a filter only as far as the admin saw them', async () => {
    const { admin } = site;
    const cy = await admin.newContestant('cy');
    await cy.submit(WHERE, { sample: '8' });
    await start(cy);
    const [, upTo] = /name="upTo" value="(\d+)">Give back 1 /.exec(
      (await admin.get('/admin/contests/cup/attempts?username=cy')).text,
    );
    await cy.submit(WHERE, { 'n-1': '1' });
    await start(cy);
    await admin.post('/admin/contests/cup/attempts/give-back', { username: 'cy', upTo });
    const givenBack = async (username) =>
      (await admin.api('GET', `/contests/cup/attempts?username=${username}`)).body.attempts.map((one) => one.givenBack);
    expect([await givenBack('cy'), (await givenBack('ada')).filter(Boolean)]).toEqual([[false, true], [true]]);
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
    site.advance(200 * MINUTE);
    await start(bo);
    site.advance(6 * MINUTE);
    await expect.poll(() => cell(bo, site.admin)).toMatchObject({ rejected: 1 });
    expect(await cell(bo, site.stranger)).toMatchObject({ rejected: 0, pending: 0 });
  });
});

describe('timed attempts stay fair', () => {
  async function timed(slug, solver, more) {
    await makeGeneratedProblem(site, slug, { solver });
    await site.newContest(slug, [slug], { personalInputs: true, ...more });
    const problem = `/contests/${slug}/problems/${slug}`;
    await site.admin.api('PUT', `${problem}/timing`, { timed: true });
    await ada.api('POST', `${problem}/attempts`);
    return { where: `${slug}/${slug}`, state: async () => (await ada.api('GET', problem)).body.attempt };
  }

  it("where the shared input's answer would be a free guess", async () => {
    const { where, state } = await timed(
      'coin',
      "console.log(require('fs').readFileSync(0, 'utf8') % 2 ? 'odd' : 'even')",
    );
    const { n: shared } = await site.admin.answers('coin');
    while (((await ada.input(where, 'n')).text % 2 ? 'odd\n' : 'even\n') === shared) {
      await ada.submit(where, { n: 'neither' });
      await ada.api('POST', '/contests/coin/problems/coin/attempts');
    }
    expect([(await ada.submit(where, { n: shared })).verdict, (await state()).status]).toEqual([
      'wrong-answer',
      'failed',
    ]);
  });

  it('when the contest is extended, and when a test case is added meanwhile', async () => {
    const { where, state } = await timed('late', undefined, { end: site.iso(1) });
    await site.admin.api('PATCH', '/contests/late', { end: site.iso(60) });
    site.advance(2 * MINUTE);
    await site.admin.post('/admin/problems/late/generate', { prefix: 'm' });
    await site.admin.tests('late');
    await ada.submit(where, {
      n: `${2 * (await ada.input(where, 'n')).text}`,
      m: `${2 * (await ada.input(where, 'm')).text}`,
    });
    expect((await state()).status).toBe('solved');
  });

  it('when timing begins after a page was opened, or personal inputs end during an attempt', async () => {
    await makeGeneratedProblem(site, 'switched', { count: 2 });
    await site.newContest('switched', ['switched'], { personalInputs: true });
    const where = 'switched/switched';
    const problem = '/contests/switched/problems/switched';
    await ada.input(where, 'n-1');
    await site.admin.api('PUT', `${problem}/timing`, { timed: true });
    expect((await ada.input(where, 'n-1')).status).toBe(409);
    await ada.api('POST', `${problem}/attempts`);
    await ada.submit(where, { 'n-1': `${2 * (await ada.input(where, 'n-1')).text}` });
    await site.admin.api('PATCH', '/contests/switched', { personalInputs: false });
    expect((await ada.api('GET', problem)).body.tests.map(({ solved }) => solved)).toEqual([false, false]);
    expect((await site.admin.api('GET', '/contests/switched/attempts')).body.attempts).toMatchObject([
      { givenBack: true, accepted: 1, rejected: 0 },
    ]);
  });

  it('when a judge error turns into a wrong answer after the solve', async () => {
    const { where } = await timed('misled');
    await site.admin.api('PUT', '/problems/misled/hold', { onHold: true });
    const reply = await ada.send(where, { n: ['mislaid', 'x'] });
    const replace = (was, text) =>
      site.app.db.run('UPDATE small_outputs SET content = ? WHERE content = ?', Buffer.from(text), Buffer.from(was));
    replace('mislaid', 'rot');
    await site.admin.api('PUT', '/problems/misled/hold', { onHold: false });
    expect((await ada.verdictOf(reply)).verdict).toBe('judge-error');
    await ada.submit(where, { n: `${2 * (await ada.input(where, 'n')).text}` });
    replace('rot', 'mislaid');
    await site.admin.api('POST', '/judge-errors/retry');
    expect((await ada.verdictOf(reply)).verdict).toBe('wrong-answer');
    expect((await ada.scoreboard('misled'))[0].problems[0]).toMatchObject({ solved: true, rejected: 0 });
  });
});
