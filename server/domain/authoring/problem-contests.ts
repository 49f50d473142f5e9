import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import { type Contest, contestById } from '../contests/contests.ts';
import { isListedFor } from '../contests/listing.ts';
import { type Phase, phaseOf } from '../contests/schedule.ts';
import type { Problem } from '../problems/problems.ts';

export interface HoldingContest {
  /** Null for an unlisted contest, of which the reader may learn only that it exists. */
  contest: Contest | null;
  phase: Phase;
  /** Whether the contest plays an earlier revision than the problem's. */
  isBehind: boolean;
}

/** Every contest that has this problem, the newest first, whatever the reader's part in it. */
export function contestsHolding(app: App, reader: User, problem: Problem): HoldingContest[] {
  const sql = `SELECT contest_id AS id, revision_id AS revisionId FROM contest_problems
    WHERE problem_id = ? ORDER BY contest_id DESC`;
  return app.db.all<{ id: number; revisionId: number }>(sql, problem.id).map(({ id, revisionId }) => {
    const contest = contestById(app, id);
    return {
      contest: isListedFor(app, reader, contest) ? contest : null,
      phase: phaseOf(app, contest),
      isBehind: revisionId !== problem.revisionId,
    };
  });
}
