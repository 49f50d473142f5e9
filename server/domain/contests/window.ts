import type { Contestant } from './contestants.ts';
import type { Contest } from './contests.ts';

/** When a contest's problems open to a contestant, when uploads stop counting, and when they are no longer taken. */
export interface Window {
  opensAt: number;
  dueAt: number;
  closesAt: number;
}

/** The one place that turns settings into times. `contestant` is null for somebody who is not entered. */
export function windowOf(
  { startAt, endAt, practiceAllowed }: Pick<Contest, 'startAt' | 'endAt' | 'practiceAllowed'>,
  contestant: Pick<Contestant, 'extraTime'> | null,
): Window {
  const dueAt = (endAt ?? Number.POSITIVE_INFINITY) + (contestant?.extraTime ?? 0);
  return { opensAt: startAt, dueAt, closesAt: practiceAllowed ? Number.POSITIVE_INFINITY : dueAt };
}

export const isInTime = ({ opensAt, dueAt }: Window, at: number): boolean => at >= opensAt && at < dueAt;

export interface Timed {
  submittedAt: number;
  /** It was in time when it was sent. */
  ranked: 0 | 1;
}

/** Time that is taken back takes its uploads along, and time that is added later brings in no practice. */
export const isRanked = (window: Window, { ranked, submittedAt }: Timed): boolean =>
  ranked === 1 && isInTime(window, submittedAt);
