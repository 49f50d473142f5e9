import type { App } from '../../base/app.ts';
import { cachedRows } from './cached-rows.ts';
import type { Contest } from './contests.ts';
import { problemsOf } from './contests.ts';
import type { OwnTime, Timed, Window } from './window.ts';
import { isRanked, OWN_TIME, windowOf } from './window.ts';

export type Phase = 'scheduled' | 'running' | 'over';

const MOST_EXTRA =
  "SELECT coalesce(max(extra_time), 0) AS extraTime, NULL AS startedAt, '{}' AS extensions FROM contestants WHERE contest_id = ?";
const CLOCKS_WITH_EXTRA = `SELECT ${OWN_TIME} FROM contestants c WHERE contest_id = ? AND extra_time > 0 AND started_at`;

/** When the last contestant must stop. */
export function lastDeadline(app: App, contest: Contest): number {
  const longest = cachedRows<OwnTime>(
    app,
    contest.durationMinutes === null ? MOST_EXTRA : CLOCKS_WITH_EXTRA,
    contest.id,
  );
  return longest.reduce((last, own) => Math.max(last, windowOf(contest, own).dueAt), windowOf(contest, null).dueAt);
}

export const windowOn = (app: App, contest: Contest, own: OwnTime & { problemId: number }): Window =>
  windowOf(
    contest,
    own,
    problemsOf(app, contest).find(({ id }) => id === own.problemId),
  );

/** Of a submission, with its contestant's times. */
export const isStillRanked = (app: App, contest: Contest, sent: Timed & OwnTime & { problemId: number }): boolean =>
  isRanked(windowOn(app, contest, sent), sent);

export function phaseOf(app: App, contest: Contest): Phase {
  const now = app.clock();
  if (now < contest.startAt) return 'scheduled';
  return now < lastDeadline(app, contest) ? 'running' : 'over';
}
