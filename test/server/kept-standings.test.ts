import { expect, it } from 'vitest';
import { insertUser } from '../../server/accounts/users.ts';
import { enter } from '../../server/contests/contestants.ts';
import { contestNamed } from '../../server/contests/contests.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, judge, stranger, iso } = site;

/** A large contest whose scoreboard has been shown, and in which one contestant has since solved the problem. */
async function largeContest(slug, more = {}) {
  await site.newContest(slug, ['sahara'], more);
  judge.db.transaction(() => {
    for (let index = 0; index < 300; index++) {
      const account = { username: `${slug}${index}`, name: 'Team', affiliation: '', role: 'contestant' };
      enter(judge, contestNamed(judge, slug), insertUser(judge, account, 'none'));
    }
  });
  const solver = await admin.newContestant(`${slug}-solver`);
  const showsSolver = async (who = stranger, query = '') =>
    (await who.get(`/contests/${slug}/scoreboard${query}`)).text.split('id="board-totals"')[0].includes('★');
  expect(await showsSolver()).toBe(false);
  site.advance(2 * MINUTE);
  await solver.submit(`${slug}/sahara`, await admin.answers('sahara'));
  return showsSolver;
}

it('shows the page from the standings of just before while new ones are read, for which the API waits', async () => {
  const showsSolver = await largeContest('open');
  await admin.api('PATCH', '/contests/open', { end: iso(400) });
  expect(await showsSolver()).toBe(false);
  expect((await stranger.scoreboard('open'))[0]).toMatchObject({ username: 'open-solver', solved: 1 });
  expect(await showsSolver()).toBe(true);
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
  expect(await showsSolver()).toBe(false);
});
