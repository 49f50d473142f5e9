import type { App } from '../../base/app.ts';
import type { Problem } from '../problems/problems.ts';
import { type Revision, revisionById, secretTestCases } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import { cachedRows } from './cached-rows.ts';
import type { Contest } from './contests.ts';
import { lastDeadline } from './schedule.ts';

type ProblemNow = Pick<Problem, 'id' | 'revisionId'>;

const AT_THE_END = `SELECT max(id) AS id FROM contest_problems JOIN revisions USING (problem_id)
  WHERE contest_id = ? AND problem_id = ? AND (created_at < ? OR created_at <= added_at)`;

/** A contest keeps the test set that it ended with, so that readying a problem for reuse changes no past result. */
export function revisionPlayed(app: App, problem: ProblemNow, contest: Contest): Revision {
  const end = lastDeadline(app, contest);
  const [last] = Number.isFinite(end)
    ? cachedRows<{ id: number | null }>(app, AT_THE_END, contest.id, problem.id, end)
    : [];
  return revisionById(app, Math.min(problem.revisionId, last?.id ?? problem.revisionId));
}

/**
 * What a contest hands out and takes uploads for. Once it is over, a secret test case or input added since belongs to
 * some later contest and is left out. Corrected answers and programs do reach it, and samples are nobody's secret.
 */
export function revisionOffered(app: App, problem: ProblemNow, contest: Contest): Revision {
  const current = revisionById(app, problem.revisionId);
  const played = revisionPlayed(app, problem, contest);
  if (played.id === current.id) return current;
  const secret = secretTestCases(played).map(
    (then) => current.history.get(then.testCaseId)?.find(({ input }) => input.hash === then.input.hash) ?? then,
  );
  const names = new Set(secret.map(({ name }) => name.toLowerCase()));
  const samples = current.testSet.filter(({ kind, name }) => kind === 'sample' && !names.has(name.toLowerCase()));
  return { ...current, id: played.id, testSet: [...samples, ...secret].sort(inListOrder) };
}
