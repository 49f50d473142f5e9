import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { rankFeed } from '../../server/domain/exports/rank-feed.ts';
import { readFeed } from '../../server/domain/exports/read-feed.ts';
import { ADMIN_PASSWORD } from '../support/client.ts';
import { runCommand } from '../support/command.ts';
import { readLive } from '../support/follower.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { makeValuedProblem } from '../support/values.ts';

let site = await openJudge({}, Date.parse('2030-05-01T09:00Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const NAMES = ['ada', 'bo', 'cy'];
const people = await Promise.all(NAMES.map((name) => admin.newContestant(name, { affiliation: 'North' })));
const [ada, bo] = people;
const TWO = { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '1' } };
await Promise.all([
  makeProblem(site, 'p', {}, TWO),
  makeProblem(site, 'q', {}, TWO),
  makeValuedProblem(site, 'high', 'max'),
]);
const authorization = `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}`;
const at = (slug) => `${site.url}/ccs/contests/${slug}`;
const get = async (slug, path, headers) => (await fetch(at(slug) + path, { headers })).json();
const ofType = (events, wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);

it('a follower that is cut off at random moments and resumes ends with the scoreboard', async () => {
  const step = fc.record({
    who: fc.nat(2),
    problem: fc.constantFrom('p', 'q'),
    test: fc.constantFrom('a', 'b'),
    text: fc.constantFrom('1', '1', '2', '3'),
    most: fc.nat(8),
    isSetAside: fc.nat(7).map((n) => n === 3),
  });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps) => {
      const slug = `random-${++run}`;
      const rule = run % 2 ? 'icpc' : 'points';
      await site.newContest(slug, ['p', 'q'], { rule, freeze: iso(8) });
      const events = [];
      const follow = async (most) => {
        events.push(...(await readLive(at(slug), { token: events.at(-1)?.token, most })).events);
      };
      for (const { who, problem, test, text, most, isSetAside } of steps) {
        site.advance(MINUTE);
        const reply = await people[who].send(`${slug}/${problem}`, { [test]: [text, 'o.txt'] });
        await follow(most);
        await people[who].verdictOf(reply);
        if (isSetAside) await admin.api('PUT', `/submissions/${reply.body.id}/set-aside`, { reason: 'No' });
      }
      await follow();
      expect(new Set(events.map(({ token }) => token)).size).toBe(events.length);
      const figures = ({ rank, score, penalty }) => [rank, score, rule === 'icpc' && penalty];
      const { rows } = rankFeed(await readFeed(events.map((event) => JSON.stringify(event))));
      expect(rows.map((row) => [row.team, ...figures(row)])).toEqual(
        (await site.stranger.scoreboard(slug)).map((row) => [row.username, ...figures(row)]),
      );
    }),
    { seed: 20, numRuns: 4, endOnFailure: true },
  );
});

it('shows anybody what the scoreboard does, and staff everything', async () => {
  await site.newContest('cup', ['p'], { start: iso(1), freeze: iso(10), end: iso(20), aliases: true });
  expect(await get('cup', '/problems')).toEqual([]);
  await admin.api('PUT', '/contests/cup/awards', { gold: 1, silver: 5, firstToSolve: true });
  site.advance(15 * MINUTE);
  await ada.submit('cup/p', { a: '1', b: '1' });
  await bo.submit('cup/p', { a: '2' });
  site.advance(10 * MINUTE);
  const open = (await readLive(at('cup'))).events;
  const whole = (await readLive(at('cup'), { authorization })).events;
  expect([
    ofType(open, 'submissions').length,
    ofType(open, 'judgements'),
    /"ada"|North/.test(JSON.stringify(open)),
  ]).toEqual([2, [], false]);
  expect(ofType(whole, 'awards').map(({ id, team_ids }) => `${id} ${team_ids}`)).toEqual([
    'gold-medal ada',
    'silver-medal ',
    'first-to-solve-p ada',
  ]);
  expect(await get('cup', '/teams/ada', { authorization })).toMatchObject({ name: 'ada' });
  expect((await admin.get('/admin/contests/cup/reveal')).text).toContain('Gold medal');

  await admin.api('PATCH', '/contests/cup/results', { thawed: true });
  expect(ofType((await readLive(at('cup'), { token: open.at(-1).token })).events, 'judgements')).toHaveLength(2);
  expect((await readLive(at('cup'))).events.at(-1).data.end_of_updates).toMatch(/^2030/);
  const { stdout } = await runCommand(['standings', at('cup').replace('//', `//admin:${ADMIN_PASSWORD}@`), '--json']);
  expect(JSON.parse(stdout).rows[0]).toEqual({ rank: 1, team: 'ada', solved: 1, penalty: 14 });

  await admin.api('PATCH', '/contests/cup', { scoreboard: 'staff' });
  expect([
    (await get('cup', '/teams')).code,
    (await get('cup', '/teams', { authorization: `Bearer ${ada.token}` })).code,
  ]).toEqual([401, 403]);
});

it('keeps the title of a problem that has not opened from all but staff', async () => {
  await site.newContest('staged', ['p', { slug: 'q', opensAt: iso(100) }]);
  const open = await get('staged', '/problems/q');
  const whole = await get('staged', '/problems/q', { authorization });
  expect([whole.name, open.name === whole.name]).toEqual([expect.stringMatching(/^q$/i), false]);
});

it("gives each problem its award, and a group's download only those that the group won", async () => {
  const slugs = ['easy', 'hard'].map((end) => `shortest-path-in-a-grid-${end}`);
  await Promise.all(slugs.map((slug) => makeProblem(site, slug, {}, TWO)));
  await site.newContest('long', slugs, { end: iso(10) });
  await admin.api('PUT', '/contests/long/awards', { gold: 1, firstToSolve: true });
  await admin.api('PUT', '/contests/long/contestants/bo', { group: 'Junior' });
  await ada.submit(`long/${slugs[0]}`, { a: '1', b: '1' });
  site.advance(5 * MINUTE);
  await bo.submit(`long/${slugs[1]}`, { a: '1', b: '1' });
  site.advance(5 * MINUTE);
  const named = (awards) => awards.map(({ citation, team_ids }) => `${citation} ${team_ids}`).sort();
  expect(named(await get('long', '/awards'))).toEqual([
    'First to solve A ada',
    'First to solve B bo',
    'Gold medal ada',
  ]);
  expect((await admin.get('/admin/contests/long/results')).text).toMatch(/First to solve B.{0,30}<bdi>bo</);
  const { text } = await admin.api('GET', '/contests/long/event-feed?group=Junior');
  const events = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(named(ofType(events, 'awards'))).toEqual(['First to solve B bo']);
});

it('reads a feed that a static host serves, tokens and all', async () => {
  const { events } = await readLive(at('random-1'));
  const saved = events.filter(({ type }) => type !== 'state').map((event) => `${JSON.stringify(event)}\n`);
  const host = createServer((_, response) => response.end(saved.join('')));
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const { stdout } = await runCommand(['standings', `http://127.0.0.1:${host.address().port}/feed`, '--json']);
  host.close();
  expect(JSON.parse(stdout).rows).toHaveLength(3);
});

it('serves relative scores live on the scoreboard, and in the feed once final', async () => {
  await site.newContest('field', ['high'], { rule: 'relative', end: iso(10) });
  await ada.submit('field/high', { a: '5' });
  await bo.submit('field/high', { a: '10' });
  expect((await get('field', '/scoreboard')).rows.map(({ score }) => score.score)).toEqual([100, 50]);
  expect(await get('field', '/judgements')).toEqual([]);
  site.advance(10 * MINUTE);
  expect((await get('field', '/judgements')).map(({ score }) => score).sort()).toEqual([100, 50]);
});

it('keeps its tokens across a restart, and not across an erasure', async () => {
  const { events } = await readLive(at('field'));
  await site.stop();
  site = await openJudge({ LINEJUDGE_DATA: site.data }, site.clock.frozenAt);
  expect((await readLive(at('field'), { token: events[3].token })).events).toEqual(events.slice(4));
  await site.admin.api('DELETE', '/users/bo');
  expect((await readLive(at('field'), { token: events[3].token })).status).toBe(400);
});
