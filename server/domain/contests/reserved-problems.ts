import * as said from '../../../common/words/quantities.ts';
import { joined, own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { cachedRows } from './cached-rows.ts';
import type { ContestProblem } from './contests.ts';
import { CONTEST_COLUMNS, type Contest, problemsOf, verdictsOf } from './contests.ts';
import { isOverForAll } from './extensions.ts';
import { lastDeadline, phaseOf } from './schedule.ts';

const WITH_AN_END = `SELECT ${CONTEST_COLUMNS} FROM contest_problems JOIN contests ON contests.id = contest_id
    WHERE problem_id = ? AND end_at IS NOT NULL`;

/** The contests with an end that hold this problem, where somebody is still at work on it or its verdicts are withheld. */
export function contestsReserving(app: App, problemId: number): Contest[] {
  return cachedRows<Contest>(app, WITH_AN_END, problemId).filter((contest) => {
    const problem = problemsOf(app, contest).find(({ id }) => id === problemId) as ContestProblem;
    return (
      !isOverForAll(app, contest, problem) ||
      (contest.thawedAt === null && verdictsOf(contest, problem) === 'after-end')
    );
  });
}

/** A scheduled problem is closed everywhere else, except in a contest whose own clock is running. */
export function isClosedIn(app: App, contest: Contest, problemId: number): boolean {
  const reserving = contestsReserving(app, problemId);
  return reserving.length > 0 && !reserving.some(({ id }) => id === contest.id);
}

export function refuseClosed(app: App, contest: Contest, problemId: number, user: User): void {
  if (may(user, 'administer') || !isClosedIn(app, contest, problemId)) return;
  // That it is set in another contest is a secret until that starts.
  const why =
    phaseOf(app, contest) === 'over'
      ? say('{contest} ended on {time}, and this problem is closed for now.', {
          contest: own(contest.name),
          time: said.time(lastDeadline(app, contest), contest.timeZone),
        })
      : may(user, 'assist', contest)
        ? 'This problem is closed until another contest that holds it is over.'
        : say('This problem is closed for now by the organiser.');
  throw new Refusal(403, 'problem-closed', joined([why, say('It opens again later, with your results kept.')]));
}
