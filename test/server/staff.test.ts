import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile } from '../support/judge.ts';
import { makeGeneratedProblem, makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
const [ada, bo, boss, aide, sam] = await Promise.all(
  ['ada', 'bo', 'boss', 'aide', 'sam'].map((name) => admin.newContestant(name)),
);
await admin.api('PATCH', '/users/sam', { role: 'setter' });
const ONE = { a: { input: 'A', answer: '1' } };
await Promise.all([
  makeProblem(site, 'p', {}, ONE),
  makeProblem(site, 'kept', {}, ONE),
  makeGeneratedProblem(site, 'own'),
]);
await site.newContest('cup', ['p', 'own'], { start: iso(-1), freeze: iso(0), personalInputs: true });
await site.newContest('other', ['p']);
for (const [name, group] of Object.entries({ ada: 'North', bo: 'South' }))
  await admin.api('PUT', `/contests/cup/contestants/${name}`, { group });
await admin.api('PUT', '/contests/cup/staff/boss', { role: 'organiser' });
await boss.api('PUT', '/contests/cup/staff/aide', { role: 'assistant', groups: ['North'] });
const [hers, his, elsewhere] = [
  await ada.submit('cup/p', { a: '1' }),
  await bo.submit('cup/p', { a: '1' }),
  await ada.submit('other/p', { a: '1' }),
].map(({ id }) => id);
const statusOf = async (who, method, path, body) => (await who.api(method, path, body)).status;
const idsSeenBy = async (who) =>
  (await who.api('GET', '/submissions')).body.submissions.map(({ id }) => id).sort((a, b) => a - b);

describe('an organiser', () => {
  it('runs one contest', async () => {
    const renamings = ['cup', 'other'].map((slug) => statusOf(boss, 'PATCH', `/contests/${slug}`, { name: 'New' }));
    expect(await Promise.all(renamings)).toEqual([200, 403]);
    expect(await idsSeenBy(boss)).toEqual([hers, his]);
    expect(await statusOf(boss, 'PUT', `/submissions/${elsewhere}/set-aside`, { reason: 'No' })).toBe(403);
    expect((await boss.scoreboard('cup')).map(({ solved }) => solved)).toEqual([1, 1]);
  });

  it("cannot bring in another's problem, whose answers they would then see", async () => {
    expect(await statusOf(boss, 'PATCH', '/contests/cup', { problems: ['p', 'own', 'kept'] })).toBe(403);
  });

  it('cannot take over an account by a roster', async () => {
    const stored = () => app.db.all("SELECT * FROM users WHERE username IN ('ada', 'admin')");
    const before = stored();
    const roster = [
      'username,name,email,password\nada,Mine,me@example.org,a-new-password\nadmin,Mine,,a-new-password',
      'r.csv',
    ];
    const { id } = (await boss.api('POST', '/contests/cup/rosters', multipart({ roster }))).body;
    await boss.api('POST', `/contests/cup/rosters/${id}/confirm`);
    await expect
      .poll(async () => (await boss.api('GET', `/contests/cup/rosters/${id}`)).body.state)
      .not.toBe('importing');
    expect(stored()).toEqual(before);
  });
});

describe('an assistant for one group', () => {
  it('reads only its submissions and grades, and sees the public scoreboard', async () => {
    expect(await idsSeenBy(aide)).toEqual([hers]);
    expect(await statusOf(aide, 'GET', `/submissions/${his}/outputs/a`)).toBe(404);
    expect((await aide.api('GET', '/contests/cup/gradebook.csv?group=South')).text).not.toContain('bo');
    expect((await aide.get('/admin/contests/cup/contestants/bo/view')).status).toBe(404);
    expect((await aide.scoreboard('cup')).map(({ solved }) => solved)).toEqual([0, 0]);
  });

  it('answers only its questions', async () => {
    for (const who of [ada, bo]) await who.api('POST', '/contests/cup/questions', { text: `From ${who.username}` });
    const [{ id, text }, another] = (await aide.api('GET', '/contests/cup/questions')).body.questions;
    expect([text, another]).toEqual(['From ada', undefined]);
    const reply = (to) => statusOf(aide, 'POST', `/contests/cup/questions/${to}/reply`, { text: 'Yes' });
    expect([(await reply(id)) < 300, await reply(id + 1)]).toEqual([true, 404]);
  });
});

it('a setter writes problems, and sees the answers of their own only', async () => {
  await makeProblem({ ...site, admin: sam }, 'mine', {}, ONE);
  const answers = ['mine', 'kept'].map((slug) => statusOf(sam, 'GET', `/problems/${slug}/tests/a/answer`));
  expect(await Promise.all(answers)).toEqual([200, 403]);
  expect((await sam.get('/admin/problems')).text).not.toContain('kept');
});

it('staff see a contest as a contestant does, and change nothing by it', async () => {
  await admin.api('POST', '/contests/cup/messages', { text: 'News' });
  const traces = () =>
    ['SELECT * FROM messages_read', "SELECT * FROM personal_inputs WHERE state = 'given'"].map((sql) =>
      app.db.all(sql),
    );
  const before = traces();
  const view = (at) => boss.get(`/admin/contests/cup/contestants/bo/view?at=${at}`);
  const pages = await Promise.all(
    ['', '/problems/own', '/messages', '/scoreboard'].map((page) => view(`/contests/cup${page}`)),
  );
  expect(pages.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect((await view(`/submissions/${his}`)).text).toContain('Accepted');
  const refused = await Promise.all([`/submissions/${hers}`, '/account', '/contests/other'].map(view));
  expect(refused.map(({ status }) => status)).toEqual([404, 404, 404]);
  expect(traces()).toEqual(before);
});
