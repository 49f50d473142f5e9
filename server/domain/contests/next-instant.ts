import type { App } from '../../base/app.ts';
import { type Contest, problemsOf } from './contests.ts';
import { contestsReserving } from './reserved-problems.ts';
import { contestEnd, lastDeadline } from './schedule.ts';
import { lateStepsLeft, type OwnTime, windowOf } from './window.ts';

const CLOSED_LOOK_EVERY_MS = 5 * 60_000;

/** The first of `instants` that is after `now`, or null. */
export function firstAfter(now: number, instants: (number | null | undefined)[]): number | null {
  const first = instants.reduce<number>((soonest, at) => (at && at > now ? Math.min(soonest, at) : soonest), Infinity);
  return Number.isFinite(first) ? first : null;
}

/** When a contest next looks different to a contestant, or to anybody else, though nothing has been written. */
export function nextInstant(app: App, contest: Contest, contestant: OwnTime | null, now: number): number | null {
  const instants = [
    contest.startAt,
    contest.freezeAt,
    contest.endAt,
    contestEnd(app, contest),
    lastDeadline(app, contest),
  ];
  for (const problem of [undefined, ...problemsOf(app, contest)]) {
    const window = windowOf(contest, contestant, problem);
    instants.push(problem?.opensAt ?? null, window.lateFrom, window.dueAt);
    // An upload in a late step's last millisecond still earns its share.
    for (const { endsAt } of lateStepsLeft(contest, window, now)) instants.push(endsAt + 1);
  }
  return firstAfter(now, instants);
}

/**
 * When a page that shows a problem as closed looks again. It hears nothing from the contest that reserves the problem, so
 * it looks every few minutes. That contest's times may be a secret, so its end is used only once it is nearer than that.
 */
export function nextLookAtClosed(app: App, contest: Contest, now: number): number | null {
  const reserving = problemsOf(app, contest).flatMap(({ id }) => contestsReserving(app, id));
  return firstAfter(now, [now + CLOSED_LOOK_EVERY_MS, ...reserving.map((other) => lastDeadline(app, other))]);
}
