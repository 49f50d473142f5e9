import { settledRows } from '../database/settled-rows.ts';
import type { Judge } from '../judge.ts';
import type { Contestant } from './contestants.ts';
import type { Contest } from './contests.ts';

export type Phase = 'scheduled' | 'running' | 'over';

export function deadlineOf({ endAt }: Contest, contestant: Contestant | null): number {
  return (endAt ?? Number.POSITIVE_INFINITY) + (contestant?.extraTime ?? 0);
}

/** When the contestant with the most extra time must stop. */
export function lastDeadline(judge: Judge, { id, endAt }: Contest): number {
  if (endAt === null) return Number.POSITIVE_INFINITY;
  const sql = 'SELECT max(extra_time) AS most FROM contestants WHERE contest_id = ?';
  return endAt + (settledRows<{ most: number | null }>(judge, sql, id)[0]?.most ?? 0);
}

export function phaseOf(judge: Judge, contest: Contest): Phase {
  const now = judge.clock();
  if (now < contest.startAt) return 'scheduled';
  return now < lastDeadline(judge, contest) ? 'running' : 'over';
}
