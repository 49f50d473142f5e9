import * as said from '../../../common/words/quantities.ts';
import { joined, own, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { cachedRows } from './cached-rows.ts';
import { CONTEST_COLUMNS, type Contest, type ContestProblem, problemsOf, verdictsOf } from './contests.ts';
import { shownName } from './practice.ts';
import { areMarksSettled, isOverForAll, lastDeadline, phaseOf } from './schedule.ts';

const WITH_AN_END = `SELECT ${CONTEST_COLUMNS} FROM contest_problems JOIN contests ON contests.id = contest_id
    WHERE problem_id = ? AND end_at IS NOT NULL`;

const RELATIVES = `SELECT other.id FROM problems own JOIN problems other
    ON other.id = coalesce(own.whole_id, own.id) OR other.whole_id = coalesce(own.whole_id, own.id) WHERE own.id = ?`;

/** The ids of a problem, of the whole that it is a part of, and of all parts of either. */
export const relativesOf = (app: App, problemId: number): number[] =>
  cachedRows<{ id: number }>(app, RELATIVES, problemId).map(({ id }) => id);

const isStillWithheld = (contest: Contest, problem: ContestProblem): boolean =>
  contest.thawedAt === null && verdictsOf(contest, problem) === 'after-end';

/**
 * The contests with an end that hold this problem, where somebody is still at work on it or its verdicts are withheld.
 * A problem and its parts have the same inputs, so they count as one.
 */
export function contestsReserving(app: App, problemId: number): Contest[] {
  const reserving = relativesOf(app, problemId).flatMap((heldId) =>
    cachedRows<Contest>(app, WITH_AN_END, heldId).filter((contest) => {
      const problem = problemsOf(app, contest).find(({ id }) => id === heldId) as ContestProblem;
      return !isOverForAll(app, contest, problem) || isStillWithheld(contest, problem);
    }),
  );
  return reserving.filter((contest) => contest === reserving.find(({ id }) => id === contest.id));
}

/** Whether the contest reserves this problem beyond its end, until its results are released. */
export const reservesUntilRelease = (app: App, contest: Contest, problemId: number): boolean =>
  problemsOf(app, contest).some(
    (held) => relativesOf(app, problemId).includes(held.id) && isStillWithheld(contest, held),
  );

/** A course with no end reserves nothing, and yet its contestants are at work until its last deadline. */
const isDueLater = (app: App, contest: Contest, problemId: number): boolean =>
  problemsOf(app, contest).some(({ id, dueAt }) => id === problemId && dueAt !== null) &&
  !areMarksSettled(app, contest);

/** All lessons share the library's problems, whose solutions are public. One teacher's quiz must not stop the others' classes. */
const isLessonsExample = (app: App, contest: Contest, problemId: number): boolean =>
  contest.joinByName && problemsOf(app, contest).some(({ id, example }) => id === problemId && example);

/** A scheduled problem is closed everywhere else, except in a contest whose own clock is running. */
export function isClosedIn(app: App, contest: Contest, problemId: number): boolean {
  const reserving = contestsReserving(app, problemId);
  if (reserving.length === 0 || reserving.some(({ id }) => id === contest.id)) return false;
  return !isDueLater(app, contest, problemId) && !isLessonsExample(app, contest, problemId);
}

export const CLOSED_OUTPUTS = say(
  'Your marks stand. Your outputs are closed with the problem, as they are its answers, and open again later.',
);

/** Why a problem and its outputs cannot be opened in this contest, or null. The contest's staff always can. */
export function closureOf(app: App, contest: Contest, problemId: number, user: User): Refusal | null {
  if (may(user, 'assist', contest) || !isClosedIn(app, contest, problemId)) return null;
  // The problem's use in another contest is a secret until that starts.
  const why =
    phaseOf(app, contest) === 'over'
      ? say('{contest} ended on {time}, and this problem is closed for now.', {
          contest: own(shownName(contest)),
          time: said.time(lastDeadline(app, contest), contest.timeZone),
        })
      : say('This problem is closed for now by the organiser.');
  return new Refusal(403, 'problem-closed', joined([why, CLOSED_OUTPUTS]));
}
