import { randomBytes } from 'node:crypto';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { freeBytes } from '../../base/storage/disk.ts';
import { attemptRulesOf } from '../contests/attempts.ts';
import { countContestants } from '../contests/contestants.ts';
import { type Contest, contestById, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { enqueueJob } from '../owed-jobs.ts';
import { keepAnswer, prepareTask } from '../problems/answers.ts';
import { personalTestCases } from '../problems/personal-test-cases.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';

const MIN_SPARES = 5;
/** So many pupils are expected in a lesson, before any has joined. */
const CLASS_SIZE = 30;
const SPARE_SHARE = { untimed: 0.05, timed: 0.25 };
/** Few jobs are owed for each pool at a time, so that all of a contest's pools fill evenly. */
const PREPARING_AT_ONCE = 2;
/** Spares must not take the room that uploads need. */
const MIN_FREE_BYTES = 64 * 2 ** 20;
const CROSS_CHECK_EVERY = 10;
const FAILURES_TOLERATED = { count: 5, share: 0.1 };

/** A test case's personal inputs in one contest. */
export interface Pool {
  contestId: number;
  testCaseId: number;
  preparing: number;
  spare: number;
  given: number;
  failed: number;
  /** How many spares there should be: one for each contestant without an input, and a reserve. */
  wanted: number;
  /** So many have failed that no more are tried until an admin has looked. */
  stopped: boolean;
}

export function poolOf(app: App, contest: Contest, problemId: number, testCaseId: number): Pool {
  const { db } = app;
  const inPool = 'FROM personal_inputs WHERE contest_id = ? AND test_case_id = ? AND state = ?';
  const [preparing = 0, spare = 0, given = 0, failed = 0] = ['preparing', 'spare', 'given', 'failed'].map((state) =>
    db.number(`SELECT count(*) ${inPool}`, contest.id, testCaseId, state),
  );
  const contestants = countContestants(app, contest.id);
  const served = db.number(`SELECT count(DISTINCT contestant_id) ${inPool}`, contest.id, testCaseId, 'given');
  const share = SPARE_SHARE[attemptRulesOf(app, contest, problemId) ? 'timed' : 'untimed'];
  return {
    contestId: contest.id,
    testCaseId,
    preparing,
    spare,
    given,
    failed,
    wanted: contestants - served + Math.max(MIN_SPARES, Math.ceil(contestants * share)),
    stopped: failed >= Math.max(FAILURES_TOLERATED.count, FAILURES_TOLERATED.share * (spare + given)),
  };
}

function orderInputs(app: App, pool: Pool, wanted: number): void {
  const { contestId, testCaseId, preparing, spare, given } = pool;
  const missing =
    pool.stopped || freeBytes(app.settings.dataFolder) < MIN_FREE_BYTES
      ? 0
      : Math.min(wanted - spare - preparing, PREPARING_AT_ONCE - preparing);
  for (let made = 0; made < missing; made++) {
    // Decimal and within 63 bits, so that a generator in any language can read it as a number.
    const seed = String(randomBytes(8).readBigUInt64BE() >> 1n);
    const crossChecked = (preparing + spare + given + made) % CROSS_CHECK_EVERY === 0;
    const sql = 'INSERT INTO personal_inputs (contest_id, test_case_id, seed, cross_checked) VALUES (?, ?, ?, ?)';
    enqueueJob(
      app,
      'personal-input',
      app.db.insert(sql, contestId, testCaseId, seed, Number(crossChecked)),
      'personal',
    );
  }
}

/** Each problem's pools, in the contest's order. */
function poolsByProblem(app: App, contest: Contest): Pool[][] {
  return problemsOf(app, contest)
    .filter(({ sameInputsAs }) => !sameInputsAs)
    .map(({ id, revisionId }) =>
      personalTestCases(revisionById(app, revisionId)).map(({ testCaseId }) => poolOf(app, contest, id, testCaseId)),
    );
}

const poolsOf = (app: App, contest: Contest): Pool[] => poolsByProblem(app, contest).flat();

/**
 * A class joins a lesson within a minute of its start, and all open the first problem. So that one is prepared before
 * they come, and each later one gets only a few spares until those before it have enough.
 */
function topUpLesson(app: App, lesson: Contest): void {
  const absent = Math.max(0, CLASS_SIZE - countContestants(app, lesson.id));
  let mustWait = false;
  for (const [position, pools] of poolsByProblem(app, lesson).entries()) {
    const wantedIn = ({ wanted }: Pool): number => (position === 0 ? wanted + absent : wanted);
    for (const pool of pools) orderInputs(app, pool, mustWait ? MIN_SPARES : wantedIn(pool));
    mustWait ||= pools.some((pool) => !pool.stopped && pool.spare + pool.preparing < wantedIn(pool));
  }
}

const needsInputs = (app: App, contest: Contest): boolean => contest.personalInputs && phaseOf(app, contest) !== 'over';

/** Prepares two inputs for each test case, to measure what the rest will take. They are used later like any other. */
export function orderTrialInputs(app: App, contest: Contest): void {
  app.db.transaction(() => {
    for (const pool of poolsOf(app, contest)) orderInputs(app, pool, PREPARING_AT_ONCE);
  });
}

export function retryFailedInputs(app: App, contest: Contest): void {
  app.db.run("DELETE FROM personal_inputs WHERE contest_id = ? AND state = 'failed'", contest.id);
  orderTrialInputs(app, contest);
  topUp(app, contest);
}

export function topUp(app: App, contest: Contest): void {
  if (!needsInputs(app, contest)) return;
  app.db.transaction(() => {
    if (contest.joinByName) topUpLesson(app, contest);
    else for (const pool of poolsOf(app, contest)) orderInputs(app, pool, pool.wanted);
  });
}

function orderById({ db }: App, id: number) {
  const sql = `SELECT contest_id AS contestId, test_case_id AS testCaseId, problem_id AS problemId, seed, cross_checked AS crossChecked
    FROM personal_inputs p JOIN test_cases t ON t.id = p.test_case_id WHERE p.id = ?`;
  return db.get<{ contestId: number; testCaseId: number; problemId: number; seed: string; crossChecked: 0 | 1 }>(
    sql,
    id,
  );
}

/** A problem's revision, as the contest plays it. */
function revisionFor(
  app: App,
  { contestId, problemId }: { contestId: number; problemId: number },
): Revision | undefined {
  const played = problemsOf(app, contestById(app, contestId)).find(({ id }) => id === problemId);
  return played && revisionById(app, played.revisionId);
}

export const preparePersonalInput: JobKind = {
  task(app, id) {
    const order = orderById(app, id);
    const revision = order && revisionFor(app, order);
    const testCase = revision && personalTestCases(revision).find(({ testCaseId }) => testCaseId === order.testCaseId);
    if (!order || !revision?.rules.generator || !testCase?.recipe)
      throw new Error('The test case no longer has a recipe.');
    const { rules } = revision;
    const { personalArguments, arguments: shared, hasSmallSeeds } = testCase.recipe;
    const seed = hasSmallSeeds ? String(BigInt.asUintN(31, BigInt(order.seed))) : order.seed;
    const source = { generator: revision.rules.generator, arguments: [seed, ...(personalArguments ?? shared)] };
    const second = order.crossChecked ? rules.trialSolvers.find(({ expected }) => expected === 'accepted') : undefined;
    return { ...prepareTask(app, rules, testCase, source), personal: { secondSolver: second?.program ?? null } };
  },

  finish(app, id, outcome) {
    const order = orderById(app, id);
    if (!order) return;
    if (outcome.kind === 'prepared') {
      const { input, computed, fingerprint, tookMs } = outcome;
      keepAnswer(app, computed);
      app.db.run(
        `UPDATE personal_inputs SET state = 'spare', input_hash = ?, input_size = ?, answer_size = ?, answer_fingerprint = ?, took_ms = ?
          WHERE id = ?`,
        input.hash,
        input.size,
        computed?.answer.size ?? 0,
        fingerprint,
        Math.round(tookMs),
        id,
      );
    } else if (outcome.kind === 'rejected') {
      app.db.run("UPDATE personal_inputs SET state = 'failed', message = ? WHERE id = ?", outcome.message, id);
    }
    const contest = contestById(app, order.contestId);
    if (contest.joinByName) return topUp(app, contest);
    const revision = revisionFor(app, order);
    const isStillPersonal =
      revision && personalTestCases(revision).some(({ testCaseId }) => testCaseId === order.testCaseId);
    if (!needsInputs(app, contest) || !isStillPersonal) return;
    const pool = poolOf(app, contest, order.problemId, order.testCaseId);
    orderInputs(app, pool, pool.wanted);
  },
};
