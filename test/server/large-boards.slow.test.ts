import { expect, it } from 'vitest';
import { eraseAccount } from '../../server/domain/operations/erase-account.ts';
import { enterMany } from '../support/crowd.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, app, stranger, iso } = site;

/** A large contest whose scoreboard has been shown, and in which one contestant has since solved the problem. */
async function largeContest(slug, more = {}) {
  await site.newContest(slug, ['sahara'], more);
  enterMany(app, slug, 1000);
  const solver = await admin.newContestant(`${slug}-solver`);
  const showsSolver = async (who = stranger, query = '') => {
    const { status, text } = await who.get(`/contests/${slug}/scoreboard${query}`);
    return status === 200 ? text.split('id="board-totals"')[0].includes('★') : status;
  };
  expect(await showsSolver()).toBe(false);
  site.advance(2 * MINUTE);
  await solver.submit(`${slug}/sahara`, await admin.answers('sahara'));
  await stranger.scoreboard(slug);
  return showsSolver;
}

it('shows the page from the standings of just before while new ones are read, for which the API waits', async () => {
  const showsSolver = await largeContest('open');
  await admin.api('PATCH', '/contests/open', { end: iso(400) });
  await admin.api('PUT', '/contests/open/contestants/open-solver', { hidden: true });
  expect(await showsSolver()).toBe(true);
  expect((await stranger.scoreboard('open'))[0].solved).toBe(0);
  expect(await showsSolver()).toBe(false);
});

it("shows a contestant's own rank as of their latest verdict, however recently the board was drawn", async () => {
  await site.newContest('glance', ['sahara']);
  enterMany(app, 'glance', 1000);
  const [ada, answers] = [await admin.newContestant('glancer'), await admin.answers('sahara')];
  await stranger.scoreboard('glance');
  await ada.submit('glance/sahara', { small: answers.small, large: answers.large });
  const before = (await ada.get('/contests/glance')).text;
  await ada.submit('glance/sahara', { tricky: answers.tricky });
  const solved = (text) => /Solved<\/dt>\s*<dd>(\d)/.exec(text)[1];
  expect([solved(before), solved((await ada.get('/contests/glance')).text)]).toEqual(['0', '1']);
});

it('gives the API every verdict, however much has changed since it last asked', async () => {
  await site.newContest('busy', ['sahara']);
  await stranger.scoreboard('busy');
  enterMany(app, 'busy', 1100);
  await (await admin.newContestant('busy-solver')).submit('busy/sahara', await admin.answers('sahara'));
  expect((await stranger.scoreboard('busy'))[0]).toMatchObject({ username: 'busy-solver', solved: 1 });
});

it("never lets the admins' standings stand in for frozen ones", async () => {
  const showsSolver = await largeContest('frozen', { freeze: iso(1) });
  expect(await showsSolver(admin, '?sight=full')).toBe(true);
  await admin.api('PATCH', '/contests/frozen', { end: iso(400) });
  expect(await showsSolver()).toBe(false);
});

it('lets nothing stand in once an earlier freeze hides more', async () => {
  const showsSolver = await largeContest('late', { freeze: iso(100) });
  expect(await showsSolver()).toBe(true);
  await admin.api('PATCH', '/contests/late', { freeze: iso(-1) });
  expect(await showsSolver()).toBe(503);
  await stranger.scoreboard('late');
  expect(await showsSolver()).toBe(false);
});

it('lets nothing stand in that names an erased account', async () => {
  await largeContest('erased');
  const isNamed = async () => (await stranger.get('/contests/erased/scoreboard')).text.includes('erased-solver');
  expect(await isNamed()).toBe(true);
  eraseAccount(app, { id: 0 }, app.db.get("SELECT id, username, name FROM users WHERE username = 'erased-solver'"));
  expect(await isNamed()).toBe(false);
});

it('does not call an extended contest final', async () => {
  await largeContest('ended', { end: iso(10) });
  site.advance(10 * MINUTE);
  const state = async () =>
    /id="board-state".*?>(\w+)/.exec((await stranger.get('/contests/ended/scoreboard')).text)[1];
  expect(await state()).toBe('Final');
  await admin.api('PATCH', '/contests/ended', { end: iso(10) });
  expect((await stranger.get('/contests/ended/scoreboard')).text).toContain('being recalculated');
  await stranger.scoreboard('ended');
  expect(await state()).toBe('Running');
});

it('follows the test set that extra time brings in, and a corrected affiliation', async () => {
  await site.newContest('small', ['triominos'], { end: iso(10) });
  const ada = await admin.newContestant('ada', { affiliation: 'Shcool' });
  const { small, tricky } = await admin.answers('triominos');
  await ada.submit('small/triominos', { small });
  site.advance(11 * MINUTE);
  await admin.api('DELETE', '/problems/triominos/tests/large');
  expect((await stranger.scoreboard('small'))[0].solved).toBe(0);
  await admin.api('PUT', '/contests/small/contestants/ada', { extraMinutes: 30 });
  await ada.submit('small/triominos', { tricky });
  expect((await stranger.scoreboard('small'))[0].solved).toBe(1);

  expect((await stranger.get('/contests/small/scoreboard')).text).toContain('Shcool');
  await admin.api('PATCH', '/users/ada', { affiliation: 'School' });
  expect((await stranger.get('/contests/small/scoreboard')).text).not.toContain('Shcool');
});
