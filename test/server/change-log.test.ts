import { expect, it } from 'vitest';
import { databasePath } from '../../server/base/database/migrate.ts';
import { openSqlite } from '../../server/base/database/sqlite.ts';
import { followChanges } from '../../server/domain/changes.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
await makeProblem(site, 'one', {}, { a: { input: 'A', answer: '1' } });
const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => admin.newContestant(name)));

const refreshes = (events) => events.filter(({ name }) => name === 'refresh').length;
const attribute = async (path, name) => new RegExp(`data-${name}="(\\d*)"`).exec((await ada.get(path)).text)[1];

/** Once a message has come through a stream, so has all that was sent before it. */
async function settled(slug, events) {
  const count = () => events.filter(({ name }) => name === 'message').length;
  const before = count();
  await admin.api('POST', `/contests/${slug}/messages`, { text: 'Marker' });
  await expect.poll(count).toBe(before + 1);
  return refreshes(events);
}

async function teamContest(slug, settings = {}) {
  await site.newContest(slug, ['one'], { teamSize: 3, ...settings });
  const { code } = (await ada.api('POST', `/contests/${slug}/teams`, { name: 'Pair' })).body;
  await bo.api('POST', `/contests/${slug}/teams/join`, { code });
}

it('gives followers what is committed, and nothing that is rolled back or changes nothing', () => {
  const kinds = [];
  const stop = followChanges(app, (changes) => kinds.push(...changes.map(({ kind }) => kind)));
  app.db.dryRun(() => app.db.run("UPDATE users SET affiliation = 'Undone' WHERE username = 'ada'"));
  for (const name of ['name', "'Changed'"]) app.db.run(`UPDATE contests SET name = ${name} WHERE slug = 'practice'`);
  stop();
  expect(kinds).toEqual(['contest']);
});

it('follows a write by another process', async () => {
  await ada.get('/contests/practice');
  openSqlite(databasePath(site.data)).exec("UPDATE contests SET name = 'Renamed' WHERE slug = 'practice'").close();
  await expect.poll(async () => (await ada.get('/contests/practice')).text, { timeout: 5000 }).toContain('Renamed');
});

it('tells a teammate that the team is locked, and that its attempt has started', async () => {
  await teamContest('timed');
  await admin.api('PUT', '/contests/timed/problems/one/timing', { timed: true });
  const events = await watch(bo, '/contests/timed/live');
  await ada.get('/contests/timed/problems/one');
  expect(await settled('timed', events)).toBe(1);
  expect((await ada.api('POST', '/contests/timed/problems/one/attempts')).status).toBeLessThan(300);
  expect(await settled('timed', events)).toBeGreaterThan(1);
});

it('tells a teammate of a withheld upload, and not of when it is judged', async () => {
  await teamContest('blind', { verdicts: 'after-end' });
  await ada.get('/contests/blind/problems/one');
  const events = await watch(bo, '/contests/blind/live');
  await admin.verdictOf(await ada.send('blind/one', { a: '1' }));
  expect(await settled('blind', events)).toBe(1);
});

it('has a page refresh for what changed before its stream opened, and only then', async () => {
  await site.newContest('late', ['one'], { contestants: ['ada', 'bo'] });
  const refreshesSince = async (at) => settled('late', await watch(ada, `/contests/late/live?since=${at}`));
  site.advance(1);
  const drawnAt = await attribute('/contests/late', 'drawn-at');
  await bo.submit('late/one', { a: '1' });
  expect(await refreshesSince(drawnAt)).toBe(0);
  await admin.api('PUT', '/contests/late/contestants/ada', { extraMinutes: 30 });
  expect(await refreshesSince(drawnAt)).toBe(1);
  expect(await refreshesSince(1)).toBe(1);
});

it("refreshes nobody else's page for a contestant's extra time, until the contest has ended", async () => {
  await site.newContest('own-time', ['one'], { end: iso(1), contestants: ['ada', 'bo'] });
  const events = await watch(bo, '/contests/own-time/live');
  await admin.api('PUT', '/contests/own-time/contestants/ada', { extraMinutes: 1 });
  expect(await settled('own-time', events)).toBe(0);
  site.advance(3 * MINUTE);
  await admin.api('PUT', '/contests/own-time/contestants/ada', { extraMinutes: 30 });
  expect(await settled('own-time', events)).toBe(1);
});

it('refreshes every page when an account is erased, as any may name it', async () => {
  await admin.newContestant('gone');
  const events = await watch(bo, '/contests/practice/live');
  expect((await admin.api('DELETE', '/users/gone')).status).toBeLessThan(300);
  expect(await settled('practice', events)).toBe(1);
});

it('gives a locked problem and a closed scoreboard the instant at which they open', async () => {
  const opensAt = iso(10);
  const end = iso(20);
  await site.newContest('staged', [{ slug: 'one', opensAt }], { end, durationMinutes: 5 });
  expect(Number(await attribute('/contests/staged/problems/one', 'changes-at'))).toBe(Date.parse(opensAt));
  site.advance(11 * MINUTE);
  expect(Number(await attribute('/contests/staged/scoreboard', 'changes-at'))).toBe(Date.parse(end));
});

it('prunes old entries', async () => {
  app.db.run(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 23000)
    INSERT INTO changes (kind, subject_id) SELECT 'account', 0 FROM n`);
  await expect.poll(() => app.db.number('SELECT count(*) FROM changes'), { timeout: 5000 }).toBeLessThan(20_100);
});
