import type { App } from '../../base/app.ts';
import { cachedRows } from './cached-rows.ts';
import type { Contestant } from './contestants.ts';
import type { Contest } from './contests.ts';

export type Phase = 'scheduled' | 'running' | 'over';

export function deadlineOf({ endAt }: Contest, contestant: Contestant | null): number {
  return (endAt ?? Number.POSITIVE_INFINITY) + (contestant?.extraTime ?? 0);
}

/** The same in SQL, for a contest's id and a user's. */
export const deadlineSql = (contestId: string, userId: string): string => `coalesce((SELECT end_at + extra_time
  FROM contests, contestants WHERE id = ${contestId} AND contest_id = id AND user_id = ${userId}), ${Number.MAX_SAFE_INTEGER})`;

/** Whether the submission `s` counts: it was sent in time, and that time has not been taken back. */
export const rankedSql = (contestId = 's.contest_id', userId = 's.user_id'): string =>
  `(s.ranked AND s.submitted_at < ${deadlineSql(contestId, userId)})`;

/** When the contestant with the most extra time must stop. */
export function lastDeadline(app: App, { id, endAt }: Contest): number {
  if (endAt === null) return Number.POSITIVE_INFINITY;
  const sql = 'SELECT max(extra_time) AS most FROM contestants WHERE contest_id = ?';
  return endAt + (cachedRows<{ most: number | null }>(app, sql, id)[0]?.most ?? 0);
}

export function phaseOf(app: App, contest: Contest): Phase {
  const now = app.clock();
  if (now < contest.startAt) return 'scheduled';
  return now < lastDeadline(app, contest) ? 'running' : 'over';
}
