import type { App } from '../../base/app.ts';
import { cachedRows } from './cached-rows.ts';
import { type Contest, type ContestProblem, problemsOf } from './contests.ts';
import { endOfLateSteps } from './late-policy.ts';
import { isRanked, OWN_TIME, type OwnTime, type Timed, type Window, windowOf } from './window.ts';

export type Phase = 'scheduled' | 'running' | 'over';

/** Means all of a contest's contestants, so that the latest deadline counts. */
const EVERYBODY = 'everybody';

/** One contestant, somebody who is not entered (null), or everybody. */
type Who = OwnTime | null | typeof EVERYBODY;

/** When nobody is at work any more. */
interface Deadlines {
  /** The end by the contest's clock and extra time, without extensions. */
  end: number;
  /** The last deadline of each problem. */
  ofProblem: Map<number, number>;
  last: number;
  /** When the last due time and late step have passed. A course may take later uploads, which earn nothing. */
  lastToEarn: number;
}

const WITH_MORE_TIME = `SELECT ${OWN_TIME} FROM contestants c WHERE contest_id = ? AND extra_time > 0
  UNION SELECT ${OWN_TIME} FROM contestants c WHERE contest_id = ? AND extensions <> '{}'`;

function deadlinesOf(contest: Contest, problems: readonly ContestProblem[], people: (OwnTime | null)[]): Deadlines {
  const latest = (timeOf: (own: OwnTime | null) => number): number =>
    people.reduce((last, own) => Math.max(last, timeOf(own)), Number.NEGATIVE_INFINITY);
  const end = latest((own) => windowOf(contest, own).dueAt);
  const ofProblem = new Map(problems.map((one) => [one.id, latest((own) => windowOf(contest, own, one).dueAt)]));
  const earningEnds = problems.map((problem) =>
    latest((own) => {
      const { lateFrom, dueAt } = windowOf(contest, own, problem);
      return lateFrom < dueAt ? Math.min(dueAt, endOfLateSteps(contest, lateFrom)) : dueAt;
    }),
  );
  const lastToEarn = problems.length > 0 ? Math.max(...earningEnds) : end;
  return { end, ofProblem, last: Math.max(end, ...ofProblem.values()), lastToEarn };
}

/** Cached, as nearly every request needs deadlines. `rows` is a new object after any write that could move one. */
const cached = new WeakMap<Contest, { rows: readonly OwnTime[]; deadlines: Deadlines }>();

function deadlinesFor(app: App, contest: Contest, who: Who): Deadlines {
  if (who !== EVERYBODY) return deadlinesOf(contest, problemsOf(app, contest), [who]);
  const rows = cachedRows<OwnTime>(app, WITH_MORE_TIME, contest.id, contest.id);
  const known = cached.get(contest);
  if (known?.rows === rows) return known.deadlines;
  // A clock that has not been started by the end never runs, whatever time it has been given.
  const playing = rows.filter(({ startedAt }) => contest.durationMinutes === null || startedAt !== null);
  const deadlines = deadlinesOf(contest, problemsOf(app, contest), [null, ...playing]);
  cached.set(contest, { rows, deadlines });
  return deadlines;
}

/**
 * The one place that says when a problem is over, for somebody or for everybody: from then on, no upload for it is ranked.
 * Without a problem, it is when the last of them is over and the contest has ended.
 */
export function deadlineOf(app: App, contest: Contest, who: Who, problem?: Pick<ContestProblem, 'id'>): number {
  const { ofProblem, last } = deadlinesFor(app, contest, who);
  return ofProblem.get(problem?.id ?? 0) ?? last;
}

export const isOver = (app: App, contest: Contest, who: Who, problem?: Pick<ContestProblem, 'id'>): boolean =>
  app.clock() >= deadlineOf(app, contest, who, problem);

/** When the last contestant must stop, extra time and extensions included. */
export const lastDeadline = (app: App, contest: Contest): number => deadlineOf(app, contest, EVERYBODY);

/** When the contest's own time and all extra time have passed. Somebody may still have an extension for a problem. */
export const contestEnd = (app: App, contest: Contest): number => deadlinesFor(app, contest, EVERYBODY).end;

export const hasEnded = (app: App, contest: Contest): boolean => app.clock() >= contestEnd(app, contest);

/** Whether a problem's answers and verdicts can help nobody in this contest any more. */
export const isOverForAll = (app: App, contest: Contest, problem: Pick<ContestProblem, 'id'>): boolean =>
  hasEnded(app, contest) && isOver(app, contest, EVERYBODY, problem);

/** When uploads stop earning anything. The contest then keeps its problems as they are, even if it has no end. */
export const settledAt = (app: App, contest: Contest): number => deadlinesFor(app, contest, EVERYBODY).lastToEarn;

export const areMarksSettled = (app: App, contest: Contest): boolean => app.clock() >= settledAt(app, contest);

export const windowOn = (app: App, contest: Contest, own: OwnTime & { problemId: number }): Window =>
  windowOf(
    contest,
    own,
    problemsOf(app, contest).find(({ id }) => id === own.problemId),
  );

/** Whether a submission is ranked under its contestant's present times. */
export const isStillRanked = (app: App, contest: Contest, sent: Timed & OwnTime & { problemId: number }): boolean =>
  isRanked(windowOn(app, contest, sent), sent);

export function phaseOf(app: App, contest: Contest): Phase {
  if (app.clock() < contest.startAt) return 'scheduled';
  return isOver(app, contest, EVERYBODY) ? 'over' : 'running';
}
