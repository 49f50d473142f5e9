import { expect, it } from 'vitest';
import { standingsOf } from '../../server/domain/standings/read-standings.ts';
import { afterAKill } from '../support/crowd.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, app, iso } = site;
await makeProblem(site, 'pair', {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
const NAMES = ['ada', 'bo', 'cy', 'di', 'ed', 'flo'];
const people = Object.fromEntries(
  await Promise.all(NAMES.map(async (name) => [name, await admin.newContestant(name)])),
);

const boardsOf = ({ admin, stranger }, slug) =>
  Promise.all([
    stranger.scoreboard(slug),
    admin.api('GET', `/contests/${slug}/scoreboard?sight=full`).then(({ body }) => body.rows),
  ]);

async function storedContest(slug, settings) {
  const { id } = app.db.get(
    'SELECT id FROM contests WHERE slug = ?',
    (await site.newContest(slug, ['pair'], settings)).slug,
  );
  const sent = {};
  for (const name of NAMES)
    sent[name] = await people[name].submit(`${slug}/pair`, { a: '1', b: name === 'ada' ? '0' : '2' });
  site.advance(2 * MINUTE);
  await people.ada.submit(`${slug}/pair`, { a: '1', b: '2' });
  for (const audience of ['public', 'staff']) await standingsOf(app, id, audience, 'latest');
  return sent;
}

it('starts from the stored cells, without reading the results behind them', async () => {
  await storedContest('plain', {});
  const started = await afterAKill(site, "UPDATE results SET verdict = 'wrong-answer'");
  expect(await boardsOf(started, 'plain')).toEqual(await boardsOf(site, 'plain'));
  expect((await started.stranger.scoreboard('plain'))[0].solved).toBe(1);
});

it.each([
  ['icpc', () => ({ freeze: iso(1) })],
  ['relative', () => ({ aliases: true })],
])('has, under %s, all that changed between storing and a kill', async (rule, settings) => {
  const sent = await storedContest(rule, { rule, counts: 'last', ...settings() });
  const before = await boardsOf(site, rule);
  const entry = (name) => `/contests/${rule}/contestants/${name}`;
  await admin.api('PUT', `/submissions/${sent.bo.id}/set-aside`, { reason: 'Copied' });
  await admin.api('POST', `${entry('cy')}/adjustments`, { problem: 'pair', amount: 7, reason: 'Appeal' });
  await admin.api('PUT', entry('di'), { hidden: true });
  await admin.api('PATCH', '/users/ed', { name: `Ed of ${rule}` });
  await people.flo.submit(`${rule}/pair`, { a: '1 ', b: '2 ' });
  const now = await boardsOf(site, rule);
  expect(now[1]).not.toEqual(before[1]);
  expect(await boardsOf(await afterAKill(site), rule)).toEqual(now);
});

it('passes over cells that were worked out from other settings', async () => {
  await storedContest('tuned', {});
  await admin.api('PATCH', '/contests/tuned', { penaltyMinutes: 5 });
  const rows = await (await afterAKill(site)).stranger.scoreboard('tuned');
  expect(rows.find(({ username }) => username === 'ada').penalty).toBe(2 + 5);
});
