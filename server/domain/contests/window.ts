import type { Contestant } from './contestants.ts';
import type { Contest, ContestProblem } from './contests.ts';

/** When problems open to a contestant, when uploads stop counting, and when they are no longer taken. */
export interface Window {
  /** Their times count from here. It is infinite until they start a clock of their own. */
  opensAt: number;
  dueAt: number;
  closesAt: number;
}

export type OwnTime = Pick<Contestant, 'extraTime' | 'startedAt'>;

/** Of a contestant `c`. */
export const OWN_TIME = 'c.extra_time AS extraTime, c.started_at AS startedAt';

const NEVER = Number.POSITIVE_INFINITY;

/** The one place that turns settings into times. `contestant` is null for somebody who is not entered. */
export function windowOf(
  {
    startAt,
    endAt,
    practiceAllowed,
    durationMinutes,
  }: Pick<Contest, 'startAt' | 'endAt' | 'practiceAllowed' | 'durationMinutes'>,
  contestant: OwnTime | null,
  problem?: Pick<ContestProblem, 'opensAt'>,
): Window {
  const ownStart = durationMinutes === null ? startAt : Math.max(startAt, contestant?.startedAt ?? NEVER);
  const ownEnd = ownStart + 60_000 * (durationMinutes ?? NEVER);
  const dueAt = Math.min(endAt ?? NEVER, ownEnd) + (contestant?.extraTime ?? 0);
  return { opensAt: Math.max(ownStart, problem?.opensAt ?? 0), dueAt, closesAt: practiceAllowed ? NEVER : dueAt };
}

/** From its start to its end, whatever anybody's own clock says. */
export const isUnderWay = ({ startAt, endAt }: Contest, at: number): boolean => at >= startAt && at < (endAt ?? NEVER);

export const isInTime = ({ opensAt, dueAt }: Window, at: number): boolean => at >= opensAt && at < dueAt;

export interface Timed {
  submittedAt: number;
  /** It was in time when it was sent. */
  ranked: 0 | 1;
}

/** Time that is taken back takes its uploads along, and time that is added later brings in no practice. */
export const isRanked = (window: Window, { ranked, submittedAt }: Timed): boolean =>
  ranked === 1 && isInTime(window, submittedAt);
