import { LANE_SLOTS } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { type AttemptRules, attemptRulesOf } from '../contests/attempts.ts';
import { type Contest, problemsOf } from '../contests/contests.ts';
import { whyShared } from '../problems/personal-test-cases.ts';
import { revisionById, secretTestCases } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { poolsServing } from './personal-tests.ts';
import { type Pool, poolOf } from './pools.ts';

const INPUTS_MEASURED = 50;

interface PoolProgress extends Pick<Pool, 'spare' | 'given' | 'failed' | 'wanted' | 'stopped' | 'preparing'> {
  test: string;
  /** The size of one input with its answer. Null until one has been made. */
  bytes: number | null;
  ms: number | null;
  /** Two of the latest inputs are the same, so the generator may be ignoring its seed. */
  repeats: boolean;
  lastFailure: string | null;
}

export interface InputProgress {
  problems: {
    slug: string;
    title: string;
    attempts: AttemptRules | null;
    pools: PoolProgress[];
    shared: { test: string; reason: string }[];
  }[];
  /** What is still to be made; `seconds` and `bytes` are null until every test case has been measured. */
  remaining: { inputs: number; seconds: number | null; bytes: number | null };
}

function poolProgress(app: App, pool: Pool, test: string): PoolProgress {
  const { contestId, testCaseId, ...counts } = pool;
  const inPool = 'FROM personal_inputs WHERE contest_id = ? AND test_case_id = ?';
  const { bytes, ms, repeats } = app.db.get(
    `SELECT avg(input_size + answer_size) AS bytes, avg(took_ms) AS ms, count(DISTINCT input_hash) < count(*) AS repeats
      FROM (SELECT * ${inPool} AND state IN ('spare', 'given') LIMIT ?)`,
    contestId,
    testCaseId,
    INPUTS_MEASURED,
  ) as { bytes: number | null; ms: number | null; repeats: 0 | 1 };
  const failure = `SELECT 'Seed ' || seed || ': ' || message ${inPool} AND state = 'failed' LIMIT 1`;
  const [lastFailure = null] = app.db.column<string>(failure, contestId, testCaseId);
  return { ...counts, test, bytes, ms, repeats: repeats === 1, lastFailure };
}

export function inputProgress(app: App, contest: Contest): InputProgress {
  const problems = problemsOf(app, contest).map((problem) => {
    const { id, slug, title, revisionId, sameInputsAs } = problem;
    const revision = revisionById(app, revisionId);
    const served = poolsServing(app, contest, problem);
    const unserved = `${sameInputsAs} has no personal test case of that name, or this problem has no solver`;
    const reasonFor = (testCase: TestCase): string | null =>
      sameInputsAs ? (served.has(testCase.testCaseId) ? null : unserved) : whyShared(revision, testCase);
    const tests = secretTestCases(revision).map((testCase) => ({ ...testCase, reason: reasonFor(testCase) }));
    return {
      slug,
      title,
      attempts: attemptRulesOf(app, contest, id),
      pools: tests
        .filter(({ reason }) => !reason && !sameInputsAs)
        .map(({ testCaseId, name }) => poolProgress(app, poolOf(app, contest, id, testCaseId), name)),
      shared: tests.flatMap(({ name, reason }) => (reason ? { test: name, reason } : [])),
    };
  });
  const pools = problems.flatMap((problem) => problem.pools);
  const total = (each: (pool: PoolProgress) => number | null): number =>
    pools.reduce((sum, pool) => sum + Math.max(0, pool.wanted - pool.spare) * (each(pool) ?? 0), 0);
  const isMeasured = pools.every(({ ms }) => ms !== null);
  const slots = LANE_SLOTS.personal * Math.max(1, app.dispatcher.workers().length);
  return {
    problems,
    remaining: {
      inputs: total(() => 1),
      seconds: isMeasured ? Math.ceil(total(({ ms }) => ms) / slots / 1000) : null,
      bytes: isMeasured ? Math.ceil(total(({ bytes }) => bytes)) : null,
    },
  };
}
