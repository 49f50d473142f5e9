import type { App } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import type { SubmissionRecord, TestSetFacts } from './history.ts';
import { hides, maskOn, type Viewer } from './mask.ts';
import { rowsFor } from './read-history.ts';
import type { Cell, Rule } from './rule.ts';
import { whatCounts } from './what-counts.ts';

/** What staff have added to a contestant's standing on a problem, or taken from it. */
export interface Adjustment {
  id: number;
  problemId: number;
  score: number;
  penalty: number;
  reason: string;
  madeAt: number;
}

const OF_CONTESTANT = `SELECT id, problem_id AS problemId, score, penalty, reason, made_at AS madeAt,
  taken_back_at AS takenBackAt FROM adjustments WHERE contestant_id = @contestantId ORDER BY id`;

/** An adjustment may reveal a frozen or withheld result, so the public sees it made or taken back only with that result. */
export function adjustmentsOf(app: App, contest: Contest, contestantId: number, viewer: Viewer): Adjustment[] {
  const all = rowsFor(app, viewer)<Adjustment & { takenBackAt: number | null }>(OF_CONTESTANT, { contestantId });
  return all.flatMap(({ takenBackAt, ...adjustment }) => {
    const mask = maskOn(app, contest, viewer, adjustment.problemId);
    const isKnown = (at: number | null): boolean =>
      at !== null && !hides(mask, at) && !(viewer === 'public' && mask.withholds);
    return isKnown(adjustment.madeAt) && !isKnown(takenBackAt) ? adjustment : [];
  });
}

export const adjustmentsAt = (all: Adjustment[], problemId: number): Adjustment[] =>
  all.filter((one) => one.problemId === problemId);

/** A contestant's cell, before the step across the field. Null where there is nothing to show. */
export function cellOf(
  rule: Rule,
  sent: SubmissionRecord[] | undefined,
  facts: TestSetFacts,
  adjustments: Pick<Adjustment, 'score' | 'penalty'>[],
): Cell | null {
  const { adjusts } = rule;
  const amounts = adjustments.map((one) => (adjusts ? one[adjusts] : 0)).filter(Boolean);
  if (!adjusts || amounts.length === 0) return sent ? rule.cell(whatCounts(sent, facts), facts) : null;
  const adjustment = { score: 0, penalty: 0, [adjusts]: amounts.reduce((sum, amount) => sum + amount) };
  return { adjustment, ...rule.cell(whatCounts(sent ?? [], facts), facts) };
}
