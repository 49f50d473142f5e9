import type { App } from '../../base/app.ts';
import { cachedRows } from './cached-rows.ts';
import type { Contest } from './contests.ts';
import { windowOf } from './window.ts';

export type Phase = 'scheduled' | 'running' | 'over';

/** When the contestant with the most extra time must stop. */
export function lastDeadline(app: App, contest: Contest): number {
  const sql = 'SELECT coalesce(max(extra_time), 0) AS extraTime FROM contestants WHERE contest_id = ?';
  return windowOf(contest, cachedRows<{ extraTime: number }>(app, sql, contest.id)[0] ?? null).dueAt;
}

export function phaseOf(app: App, contest: Contest): Phase {
  const now = app.clock();
  if (now < contest.startAt) return 'scheduled';
  return now < lastDeadline(app, contest) ? 'running' : 'over';
}
