import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VERDICTS } from '../../common/verdict.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { makeProblem } from '../support/problems.ts';
import { watch } from '../support/stream.ts';

const site = await judgeForFile();
const { admin, stranger, app, iso } = site;
const ada = await admin.newContestant('ada');
const bo = await admin.newContestant('bo');
const cy = await admin.newContestant('cy');
for (const slug of ['p', 'q'])
  await makeProblem(site, slug, {}, { a: { input: 'A', answer: '1' }, b: { input: 'B', answer: '2' } });
site.clock.frozenAt = Date.now();

describe.each(['icpc', 'points'])('the freeze under %s', (rule) => {
  const frozen = [];
  let othersSubmission;

  /** Everything that the public and another contestant can fetch, with its headers. */
  async function everythingVisible() {
    const contest = `/contests/${rule}`;
    const shared = [
      contest,
      `${contest}/problems/q`,
      `${contest}/messages`,
      `${contest}/results.csv`,
      `${contest}/results.json`,
      `${contest}/event-feed`,
    ];
    const boards = ['', '?sight=full', '?search=ada', '?page=2'].map((query) => `${contest}/scoreboard${query}`);
    const submissions = [`/submissions/${frozen[0]}`, `/submissions/${othersSubmission}`];
    const replies = await Promise.all(
      [stranger, cy].flatMap((client) => [
        ...['/', '/healthz', `${contest}/submissions`, ...shared, ...boards, ...submissions].map((path) =>
          client.get(path),
        ),
        ...['/submissions?username=ada', ...shared, ...boards, ...submissions].map((path) => client.api('GET', path)),
      ]),
    );
    return replies.map(({ status, headers, text }) => ({
      status,
      headers: [...headers].filter(([name]) => name !== 'date'),
      text,
    }));
  }

  function rewriteFrozenResults(results) {
    frozen.forEach((id, index) => {
      const [verdict, score] = results[index];
      const judging = 'SELECT id FROM judgings WHERE submission_id = ? AND current';
      app.db.run(`UPDATE results SET verdict = ?, score = ? WHERE judging_id = (${judging})`, verdict, score, id);
      app.db.run(`UPDATE judgings SET verdict = ? WHERE id = (${judging})`, verdict, id);
    });
  }

  const anyResults = fc.array(fc.tuple(fc.constantFrom(...VERDICTS), fc.nat(5_000_000)), {
    minLength: 4,
    maxLength: 4,
  });

  async function expectNothingToShow() {
    const before = await everythingVisible();
    const adminsViews = new Set();
    await fc.assert(
      fc.asyncProperty(anyResults, async (results) => {
        rewriteFrozenResults(results);
        expect(await everythingVisible()).toEqual(before);
        adminsViews.add(JSON.stringify(await admin.scoreboard(rule)));
      }),
      { seed: 5, numRuns: 6 },
    );
    expect(adminsViews.size).toBeGreaterThan(3);
  }

  it('shows a right upload and then a wrong one as two pending, and their sender the verdicts', async () => {
    await site.newContest(rule, ['p', 'q'], { rule, freeze: iso(60), end: iso(120) });
    othersSubmission = (await cy.submit(`${rule}/p`, { a: '1', b: '2' })).id;
    await ada.submit(`${rule}/q`, { a: '1' });
    site.advance(60 * MINUTE);
    for (const [client, problem, outputs] of [
      [ada, 'q', { b: '2' }],
      [ada, 'q', { b: 'no' }],
      [bo, 'p', { a: '1', b: '2' }],
      [bo, 'q', { a: 'no' }],
    ]) {
      frozen.push((await client.submit(`${rule}/${problem}`, outputs)).id);
    }
    expect((await stranger.scoreboard(rule)).find(({ username }) => username === 'ada').problems[1]).toMatchObject({
      solved: false,
      pending: 2,
    });
    expect((await ada.api('GET', `/contests/${rule}/problems/q`)).body.tests.map(({ solved }) => solved)).toEqual([
      true,
      true,
    ]);
  });

  it('lets no frozen verdict or score change any page, reply or stream', async () => {
    const streams = await Promise.all(
      [stranger, cy].map((client) => watch(client, `/contests/${rule}/live?board=1&sight=full`)),
    );
    await expect.poll(() => streams.map((events) => events.length)).toEqual([2, 2]);
    await expectNothingToShow();

    // A public change ends the wait: whatever the frozen ones had caused would have come before it.
    await admin.api('PATCH', '/users/bo', { name: `Bo ${rule}` });
    await expect.poll(() => streams.every((events) => JSON.stringify(events).includes(`Bo ${rule}`))).toBe(true);
    for (const events of streams)
      expect(events.slice(2)).toMatchObject([{ name: 'board', data: { rows: [['bo', expect.any(String)]] } }]);
  });

  it('nor any export, between the end and the thaw', async () => {
    site.advance(60 * MINUTE);
    expect((await stranger.get(`/contests/${rule}/results.csv`)).status).toBe(200);
    await expectNothingToShow();
  });
});
