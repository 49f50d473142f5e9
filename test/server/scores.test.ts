import { describe, expect, it } from 'vitest';
import { multipart } from '../support/client.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { importProblem, makeProblem } from '../support/problems.ts';

const site = await judgeForFile();
const { admin, iso } = site;
const ada = await admin.newContestant('ada');
const bob = await admin.newContestant('bob');
site.clock.frozenAt = Date.now();

const SCORING = { 'problem.yaml': 'problem_format_version: 2025-09\nname: Ones\ntype: scoring\n' };
/** The answer to every one is 1. */
const casesAt = (...places) =>
  Object.fromEntries(
    places.flatMap((place) => [
      [`data/secret/${place}.in`, `input ${place}\n`],
      [`data/secret/${place}.ans`, '1\n'],
    ]),
  );
const right = (...tests) => Object.fromEntries(tests.map((test) => [test, '1']));
const standings = async (contest) =>
  (await admin.scoreboard(contest)).map(({ rank, username, score }) => [rank, username, score]);
const feedOf = async (contest) =>
  (await admin.api('GET', `/contests/${contest}/event-feed`)).text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** As the ICPC's resolver has it: for each problem, the highest score among judgements of a type that says `solved`. */
function resolverScores(events) {
  const all = (wanted) => events.filter(({ type }) => type === wanted).map(({ data }) => data);
  const solving = all('judgement-types').flatMap(({ id, solved }) => (solved ? id : []));
  const best = {};
  for (const { submission_id, judgement_type_id, score } of all('judgements')) {
    const { team_id, problem_id } = all('submissions').find(({ id }) => id === submission_id);
    best[team_id] ??= {};
    if (solving.includes(judgement_type_id))
      best[team_id][problem_id] = Math.max(best[team_id][problem_id] ?? 0, score);
  }
  const sum = (scores) => Object.values(scores).reduce((total, score) => total + score, 0);
  return Object.fromEntries(Object.entries(best).map(([team, scores]) => [team, sum(scores)]));
}

describe('100 points shared by 3 test cases, and by 6', () => {
  it('tie at one of three and two of six, and come to 100', async () => {
    await importProblem(site, 'three', { ...SCORING, ...casesAt(1, 2, 3) });
    await importProblem(site, 'six', { ...SCORING, ...casesAt(1, 2, 3, 4, 5, 6) });
    await site.newContest('shares', ['three', 'six'], { rule: 'points' });
    await ada.submit('shares/three', right(1));
    await bob.submit('shares/six', right(1, 2));
    expect(await standings('shares')).toEqual([
      [1, 'ada', 33.333333],
      [1, 'bob', 33.333333],
    ]);
    await ada.submit('shares/three', right(2, 3));
    await bob.submit('shares/six', right(3, 4, 5, 6));
    expect(await standings('shares')).toEqual([
      [1, 'ada', 100],
      [1, 'bob', 100],
    ]);
  });

  it('survive an export and an import, and can be typed as 100/3', async () => {
    const { bytes } = await admin.api('GET', '/problems/three/package.zip');
    await admin.api('POST', '/problems', multipart({ package: [bytes, 'again.zip'] }));
    await admin.tests('again');
    const third = { input: 'input', answer: '1', points: '100/3' };
    await makeProblem(site, 'typed', {}, { 1: third, 2: third, 3: third });
    await site.newContest('copies', ['again', 'typed'], { rule: 'points' });
    await ada.submit('copies/again', right(1, 2, 3));
    await bob.submit('copies/typed', right(1, 2, 3));
    expect((await standings('copies')).map(([, , score]) => score)).toEqual([100, 100]);
  });
});

describe('groups', () => {
  const group = (name, points, more = '') => ({
    ...casesAt(`${name}/1`),
    [`data/secret/${name}/test_group.yaml`]: `max_score: ${points}\n${more}`,
  });

  it('earn nothing while any group further down the chain has failed', async () => {
    await importProblem(site, 'chain', {
      ...SCORING,
      ...group('a', 20),
      ...group('b', 30, 'require_pass: secret/a'),
      ...group('c', 50, 'require_pass: secret/b'),
    });
    await site.newContest('chain', ['chain'], { rule: 'points' });
    await ada.submit('chain/chain', { 'a-1': '0', ...right('b-1', 'c-1') });
    expect(await standings('chain')).toEqual([[1, 'ada', 0]]);
    await ada.submit('chain/chain', right('a-1'));
    expect(await standings('chain')).toEqual([[1, 'ada', 100]]);
  });

  it('give a pass-fail secret its own max_score', async () => {
    await importProblem(site, 'whole', {
      ...SCORING,
      'data/secret/test_group.yaml': 'max_score: 70\nscore_aggregation: pass-fail',
      ...group('a', 20),
      ...group('b', 30),
    });
    await site.newContest('whole', ['whole'], { rule: 'points' });
    await ada.submit('whole/whole', right('a-1', 'b-1'));
    await bob.submit('whole/whole', right('b-1'));
    expect((await standings('whole')).map(([, , score]) => score)).toEqual([70, 0]);
  });
});

describe('the feed', () => {
  const tests = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { input: `input ${name}`, answer: '1' }]));

  it("gives the resolver the board's scores", async () => {
    for (const slug of ['p', 'q']) await makeProblem(site, slug, {}, tests);
    await site.newContest('fed', ['p', 'q'], { rule: 'points' });
    for (const problem of ['p', 'q']) await ada.submit(`fed/${problem}`, { ...right('a', 'b'), c: '0' });
    await bob.submit('fed/p', right('a', 'b', 'c'));
    site.advance(301 * MINUTE);
    expect(resolverScores(await feedOf('fed'))).toEqual({ ada: 4, bob: 3 });
  });

  it('agrees with the board when extra time is given, used, taken back and given again', async () => {
    const giveMinutes = (extraMinutes) => admin.api('PUT', '/contests/extra/contestants/ada', { extraMinutes });
    const scores = async () => [(await standings('extra'))[0][2], resolverScores(await feedOf('extra')).ada];
    await site.newContest('extra', ['p'], { rule: 'points', end: iso(60) });
    await ada.submit('extra/p', right('a'));
    await giveMinutes(30);
    site.advance(70 * MINUTE);
    const late = await ada.submit('extra/p', right('b', 'c'));
    site.advance(60 * MINUTE);
    expect(await scores()).toEqual([3, 3]);
    await giveMinutes(0);
    expect(await scores()).toEqual([1, 1]);
    expect((await ada.get(`/submissions/${late.id}`)).text).toContain('unranked');
    expect((await ada.get('/contests/extra/messages')).text).toContain('1 upload after the deadline');
    await giveMinutes(30);
    expect(await scores()).toEqual([3, 3]);
  });
});
