import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { afterAll, expect, it } from 'vitest';
import { MergingFollower, merged, ranksIn, readLive } from '../support/follower.ts';
import { MINUTE, openJudge } from '../support/judge.ts';
import { applyWaitingDraft, changeRules, makeProblem } from '../support/problems.ts';

const site = await openJudge({}, Date.parse('2030-05-01T09:00Z'));
afterAll(() => site.stop());
const { admin, iso } = site;
const [ada, bo, cy, dee] = await Promise.all(
  ['ada', 'bo', 'cy', 'dee'].map((name) => admin.newContestant(name, { affiliation: `School of ${name}` })),
);
const TWO = { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '1' } };
const RIGHT = { a: '1', b: '1' };
await Promise.all(['p', 'q'].map((slug) => makeProblem(site, slug, {}, TWO)));
const at = (slug) => `${site.url}/ccs/contests/${slug}`;
const get = async (slug, path) => (await fetch(at(slug) + path)).json();

async function change(method, path, fields) {
  const { status, text } = await admin.api(method, path, fields);
  expect(status, text).toBeLessThan(300);
}

function expectReferencesFirst(events) {
  const seen = new Set();
  for (const { type, id, data } of events) {
    const { team_id: teams, problem_id: problems, submission_id: submissions, organization_id } = data ?? {};
    const references = Object.entries({ teams, problems, submissions, organizations: organization_id });
    expect(references.filter(([kind, to]) => to && !seen.has(`${kind} ${to}`))).toEqual([]);
    seen.add(`${type} ${id}`);
  }
}

/** Follows a feed from now on. `check` compares that follower with a new one and the scoreboard, and returns the replay. */
function following(slug) {
  const follower = new MergingFollower();
  const check = async () => {
    await follower.catchUp(at(slug));
    const model = merged(follower.events);
    const { events } = await readLive(at(slug));
    expect(model).toEqual(merged(events));
    expectReferencesFirst(events);
    const { rows } = await get(slug, '/scoreboard');
    expect(ranksIn(model)).toEqual(Object.fromEntries(rows.map(({ team_id, rank }) => [team_id, rank])));
    expect((await get(slug, '/teams')).map(({ id }) => id).sort()).toEqual(Object.keys(model.teams ?? {}).sort());
    return events;
  };
  return { follower, check };
}

it.each(['icpc', 'points'])('appends every correction under %s', async (rule) => {
  const contest = `/contests/${rule}`;
  const own = `own-${rule}`;
  await makeProblem(site, own, {}, TWO);
  await site.newContest(rule, [own, 'q'], { rule, teamSize: 2, end: iso(60) });
  await change('PUT', `${contest}/awards`, { gold: 1 });
  const { follower, check } = following(rule);
  const sent = [];
  for (const [who, outputs] of [
    [ada, RIGHT],
    [cy, { a: '1.05', b: '1' }],
    [bo, RIGHT],
  ]) {
    site.advance(2 * MINUTE);
    sent.push(await who.submit(`${rule}/${own}`, outputs));
  }
  await dee.submit(`${rule}/q`, { a: '1' });
  await check();

  await change('PUT', `${contest}/contestants/ada`, { hidden: true });
  const naming = (await check()).filter((event) => JSON.stringify(event).includes('ada"'));
  expect(naming).toMatchObject([{ type: 'teams', id: 'ada', data: null }]);
  expect((await get(rule, '/teams/ada')).code).toBe(404);

  await changeRules(site, own, { mode: 'tokens', absoluteTolerance: '0.1' });
  await applyWaitingDraft(site, own);
  expect(ranksIn(merged(await check())).cy).toBe(1);
  for (const step of [
    ['PUT', `/submissions/${sent[1].id}/set-aside`, { reason: 'Copied' }],
    ['DELETE', `/submissions/${sent[1].id}/set-aside`],
    ['PUT', `${contest}/contestants/ada`, { hidden: false, group: 'Year 1' }],
    ['PUT', `${contest}/contestants/ada`, { group: 'Year 2' }],
    ['PUT', `${contest}/contestants/bo`, { team: 'Owls' }],
    ['PATCH', '/users/cy', { name: `Cy in ${rule}`, affiliation: rule }],
    ['PATCH', contest, { problems: [own], end: iso(30), freeze: iso(20) }],
    ['DELETE', `${contest}/contestants/dee`],
  ]) {
    await change(...step);
    await check();
  }
  site.advance(25 * MINUTE);
  await cy.submit(`${rule}/${own}`, RIGHT);
  site.advance(5 * MINUTE);
  await check();
  await change('PATCH', `${contest}/results`, { thawed: true });
  await check();

  await change('PUT', `${contest}/contestants/ada`, { hidden: true });
  const last = await check();
  expect(last.filter(({ data }) => data?.end_of_updates)).toEqual([last.at(-1)]);
  expect([merged(last).awards['gold-medal'].team_ids, follower.restarts]).toEqual([['cy'], 0]);
});

it.each([
  ['aliases', { aliases: true }, /"ada"|School/],
  ['freeze', { freeze: 1 }, /"judgements","id":"/],
  ['withholding', { verdicts: 'after-end' }, /"judgements","id":"/],
])('starts again for %s, and has followers drop what they knew', async (slug, fields, secret) => {
  await site.newContest(slug, ['p']);
  const settings = fields.freeze ? { freeze: iso(fields.freeze) } : fields;
  const { follower, check } = following(slug);
  site.advance(2 * MINUTE);
  await ada.submit(`${slug}/p`, RIGHT);
  expect(JSON.stringify(await check())).toMatch(secret);
  await change('PATCH', `/contests/${slug}`, settings);
  expect(JSON.stringify(await check())).not.toMatch(secret);
  expect(follower.restarts).toBe(1);
});

it('lets a contestant neither restart the feed nor grow it without limit by changing teams', async () => {
  await site.newContest('teams', ['p'], { teamSize: 2, start: iso(10) });
  const { follower, check } = following('teams');
  const { code } = (await bo.api('POST', '/contests/teams/teams', { name: 'Owls' })).body;
  const enter = (round) =>
    round % 2
      ? ada.api('POST', '/contests/teams/teams', { name: `Team ${round}` })
      : ada.api('POST', '/contests/teams/teams/join', { code });
  for (let round = 0; round < 20; round++) {
    expect((await enter(round % 4 ? 1 : 0)).status).toBeLessThan(300);
    await check();
    expect((await ada.api('POST', '/contests/teams/teams/leave')).status).toBe(204);
    await check();
  }
  for (const round of [0, 1]) expect((await enter(round)).text).toContain('changed teams too often');
  await change('PUT', '/contests/teams/contestants/ada', { team: 'Owls' });
  await check();
  expect(follower.restarts).toBe(0);
  await change('DELETE', '/contests/teams');
});

it('gives those whom followers tie one rank and one award, and tells the organiser', async () => {
  await site.newContest('close', ['p'], { rule: 'points', end: iso(10) });
  await change('PUT', '/contests/close/awards', { gold: 1, bronze: 1 });
  await dee.submit('close/p', RIGHT);
  site.advance(MINUTE);
  for (const who of [cy, ada, bo]) {
    site.advance(5000);
    await who.submit('close/p', RIGHT);
  }
  site.advance(10 * MINUTE);
  const { awards } = merged(await following('close').check());
  expect(awards['bronze-medal'].team_ids).toEqual(['cy', 'ada', 'bo']);
  const { rows } = await get('close', '/scoreboard');
  expect(rows.map(({ rank, team_id }) => `${rank} ${team_id}`)).toEqual(['1 dee', '2 ada', '2 bo', '2 cy']);
  expect((await site.stranger.scoreboard('close')).map(({ rank }) => rank)).toEqual([1, 2, 3, 4]);
  const [own, fed] = (await admin.get('/admin/contests/close/results')).text.split('id="fed-otherwise"');
  expect([/<bdi>bo</.test(own), /<bdi>bo</.test(fed), /<bdi>dee</.test(fed)]).toEqual([false, true, false]);
});

it('starts again on a connection that is open', async () => {
  await site.newContest('open', ['p']);
  await ada.submit('open/p', RIGHT);
  const events = [];
  const { body } = await fetch(`${at('open')}/event-feed`);
  const input = Readable.fromWeb(body);
  createInterface({ input }).on('line', (line) => line && events.push(JSON.parse(line)));
  await expect.poll(() => merged(events).teams?.ada).toBeDefined();
  await change('PATCH', '/contests/open', { aliases: true });
  const expected = merged((await readLive(at('open'))).events);
  await expect.poll(() => merged(events), { timeout: 10_000 }).toEqual(expected);
  input.destroy();
});

it('has followers drop an erased account, without naming it', async () => {
  const { follower, check } = following('close');
  await check();
  await change('DELETE', '/users/dee');
  expect(JSON.stringify(await check())).not.toContain('dee"');
  expect(follower.restarts).toBe(1);
});
