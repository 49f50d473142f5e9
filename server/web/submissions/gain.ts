import { findContestant } from '../../domain/contests/contestants.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { fieldFor, ownResults } from '../../domain/standings/own-results.ts';
import type { Freshness } from '../../domain/standings/read-standings.ts';
import type { Submission } from '../../domain/standings/read-submissions.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import type { Call } from '../http/route.ts';

/** For one output that is simply right or wrong, the verdict says it all. */
export const hasTotals = ({ verdict, outputs, isOpenEnded }: Submission): boolean =>
  verdict !== null && (outputs > 1 || isOpenEnded);

/** What a submission did to its contestant's points. Null if it is not ranked, or there are no points to show. */
export async function gainOf(
  { app, user }: Call,
  submission: Submission,
  freshness: Freshness,
): Promise<number | null> {
  const { id, contest, contestantId, problemId } = submission;
  const problem = problemsOf(app, contest).find((one) => one.id === problemId);
  if (!problem || !hasTotals(submission) || !ruleOf(contest).scoresTestCases) return null;
  const field = await fieldFor(app, contest, user, [problem], freshness);
  return ownResults(app, contest, findContestant(app, contestantId) ?? null, problem, field, id).gain;
}
