import * as said from '../../../common/words/quantities.ts';
import { listed, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import type { Contestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import type { SubmissionRecord } from '../standings/history.ts';
import { historyOn } from '../standings/read-history.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { hasSolve } from '../standings/tries.ts';
export interface Lock {
  /** Null if the problem waits for other problems to be solved, not for a time. */
  opensAt: number | null;
  why: Text;
}

/** Why a problem is not yet open to this user, or null if it is. It goes by the results that they may see. */
export function lockOn(
  app: App,
  contest: Contest,
  user: User | null,
  contestant: Contestant | null,
  problem: ContestProblem,
): Lock | null {
  const { opensAt } = problem;
  const prerequisites = problem.follows;
  if (opensAt === null && prerequisites.length === 0) return null;
  if (may(user, 'open-closed-problems', contest) || phaseOf(app, contest) === 'over') return null;
  if (opensAt !== null && app.clock() < opensAt)
    return { opensAt, why: say('It opens on {time}.', { time: said.time(opensAt, contest.timeZone) }) };

  if (may(user, 'assist', contest)) return null;

  const sentFor = (one: ContestProblem): SubmissionRecord[] => historyOn(app, contest, contestant, 'owner', one);
  const unsolved = problemsOf(app, contest).filter(
    (one) => prerequisites.includes(one.slug) && !hasSolve(sentFor(one), testSetFacts(app, one, contest)),
  );
  // A rejudge that takes a solve away does not lock what they are already working on.
  if (unsolved.length === 0 || sentFor(problem).length > 0) return null;
  return {
    opensAt: null,
    why: say('It opens once you have solved {labels}.', { labels: listed(unsolved.map(({ label }) => label)) }),
  };
}
