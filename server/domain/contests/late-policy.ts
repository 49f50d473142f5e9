import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import type { Contest } from './contests.ts';

/** Up to so many minutes late earns that share. */
export interface LateStep {
  minutes: number;
  share: number;
}

/** A step of the late policy, counted from one due time. */
export interface TimedStep {
  endsAt: number;
  share: number;
}

export type LateSettings = Pick<Contest, 'late' | 'timeZone'>;

export const MINUTES_IN_A_DAY = 1440;

/** A board asks for every late output, and time zones are slow to reckon in. */
const cached = new LRUCache<string, TimedStep[]>({ max: 1000 });

/** Whole days are days on the contest's wall clock, so a step ends at the due time's hour even if the clocks change. */
export function lateStepsFrom(contest: LateSettings, dueAt: number): TimedStep[] {
  const key = `${dueAt} ${contest.timeZone} ${JSON.stringify(contest.late)}`;
  const known = cached.get(key);
  if (known) return known;
  const due = DateTime.fromMillis(dueAt, { zone: contest.timeZone });
  const steps = contest.late.map(({ minutes, share }) => ({
    endsAt: due.plus(minutes % MINUTES_IN_A_DAY === 0 ? { days: minutes / MINUTES_IN_A_DAY } : { minutes }).toMillis(),
    share,
  }));
  cached.set(key, steps);
  return steps;
}

/** When the last step ends. Without a policy, that is the due time itself. */
export const endOfLateSteps = (contest: LateSettings, dueAt: number): number =>
  Number.isFinite(dueAt) ? Math.max(dueAt, ...lateStepsFrom(contest, dueAt).map(({ endsAt }) => endsAt)) : dueAt;
