import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { defaultComparison } from '../../../common/compare/rules.ts';
import * as format from '../../../common/format.ts';
import { POINT } from '../../../common/verdict.ts';
import { createProblem } from '../../../server/domain/authoring/create-problem.ts';
import { defaultTestSettings, emptyRules } from '../../../server/domain/problems/model.ts';
import { problemNamed } from '../../../server/domain/problems/problems.ts';
import { revisionById } from '../../../server/domain/problems/revisions.ts';
import { ms, report, spread, whole } from './figures.ts';
import { call, steadilyDuring, timed } from './http.ts';
import { addPeople, CONTEST, seedWith, storeJudged } from './seed.ts';
import { formWith, PAGES, post, visit } from './traffic.ts';

const CONTESTANTS = 10_000;
const TESTS = Array.from({ length: 50 }, (_, index) => `t${index + 1}`);
const BESTS_A_SECOND = 10;
const SEEDED_BEST = 1_000_000;
const PROBLEM = `${CONTEST}/problems/low`;

/** The value is the number that is sent, as the error of a one-row table. No checker competes for the cores. */
export async function addValuedProblem(app, slug: string, tests: string[]) {
  const put = (text: string) => app.blobs.put([Buffer.from(text)]);
  const suppliedAnswer = await put('id,y\n1,0\n');
  const inputs = await pLimit(20).map(tests, (name) => put(`id,${name}\n1,0\n`));
  const settings = { ...defaultTestSettings, maxScore: null };
  createProblem(app, slug, {
    title: 'Low',
    example: false,
    statement: { format: 'markdown', text: 'Send a low number.', files: {}, attachments: {} },
    origin: { metadata: {}, notes: [] },
    rules: { ...emptyRules, comparison: { ...defaultComparison, mode: 'table', measure: 'mae' } },
    testCases: tests.map((name, index) => ({
      name,
      kind: 'secret',
      input: inputs[index],
      suppliedAnswer,
      recipe: null,
      settings,
    })),
  });
}

/** Everybody has sent `rounds` values for every test case. */
export const seedValues = (folder: string, contestants = CONTESTANTS, rounds = 1, tests = TESTS) =>
  seedWith(
    folder,
    'relative',
    ['low'],
    (app) => addValuedProblem(app, 'low', tests),
    async (app, contest) => {
      const others = await addPeople(app, contest, contestants);
      const problem = problemNamed(app, 'low');
      const { testSet } = revisionById(app, problem.revisionId);
      app.db.transaction(() => {
        for (const [turn, user] of Array(rounds).fill(others).flat().entries()) {
          const dice = createHash('sha512').update(`${turn}`).digest();
          const outputs = testSet.map((test, index) => {
            const value = SEEDED_BEST + 20 * dice.readUInt16LE(index % 60);
            return { test, file: test.suppliedAnswer, score: value * POINT, value };
          });
          storeJudged(app, contest, { user, problem, at: contest.startAt + turn, verdict: 'accepted', outputs });
        }
      });
      return { others };
    },
  );

/** New bests arrive, each moving every row, while contestants browse. */
export async function relative(site, problemPagesASecond = 25) {
  const { url, others, seconds } = site;
  const person = (turn: number) => others[(turn * 7919) % others.length];
  let best = SEEDED_BEST;
  const sendBest = (test: string) => {
    const value = --best;
    return post(url, person(value), PROBLEM, formWith(`id,y\n1,${value}\n`, test)).then(() => value);
  };
  const problemPage = { path: () => PROBLEM, isRight: (html: string) => html.includes('Best so far') };
  const browse = (page) => (turn: number) => visit(site, person(turn).browser, page, turn);

  const lags = [];
  // The first test case is kept for these, so that its best is the one awaited.
  const measureLags = async () => {
    for (const end = performance.now() + 4000 * seconds; performance.now() < end; await sleep(130)) {
      const start = performance.now();
      const shown = `best ${format.value(await sendBest(TESTS[0]))}<`;
      while (!(await call(`${url}${CONTEST}/scoreboard/low?page=1000`)).text.includes(shown)) {
        assert(performance.now() - start < 60_000, 'A new best never reached the board.');
        await sleep(50);
      }
      lags.push(performance.now() - start);
    }
  };
  const times = {};
  const whileBrowsing = (name: string, page, main) => async () => {
    times[name] = await steadilyDuring(page === problemPage ? problemPagesASecond : 25, browse(page), main);
  };
  const browsing = whileBrowsing(
    'Problem page',
    problemPage,
    whileBrowsing('Scoreboard', PAGES.scoreboard, measureLags),
  );
  await steadilyDuring(BESTS_A_SECOND, (turn) => sendBest(TESTS[1 + (turn % (TESTS.length - 1))]), browsing);
  report(
    'Size',
    `${whole(others.length)} contestants, ${TESTS.length} test cases, ${BESTS_A_SECOND} new bests a second`,
  );
  report('From upload to the board', spread(lags));
  for (const [name, taken] of Object.entries(times)) report(name, spread(taken));
}

/** One problem with very many test cases. */
export async function manyTests({ url, others: [{ browser: headers }] }) {
  for (const path of ['', '/inputs.zip']) {
    const times = [];
    const sizes = [];
    for (let run = 0; run < 5; run++)
      times.push(await timed(async () => sizes.push((await call(url + PROBLEM + path, { headers })).text.length)));
    report(`${path || 'The page'}, ${whole(sizes[0] / 1000)} KB`, times.map(ms).join(', '));
  }
}
