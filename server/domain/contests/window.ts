import type { Contestant } from './contestants.ts';
import type { Contest, ContestProblem } from './contests.ts';

/** When problems open to a contestant, when uploads stop counting, and when they are no longer taken. */
export interface Window {
  /** Their times count from here. It is infinite until they start a clock of their own. */
  opensAt: number;
  /** From then on, an upload earns only a share. */
  lateFrom: number;
  dueAt: number;
  closesAt: number;
}

export type OwnTime = Pick<Contestant, 'extraTime' | 'startedAt' | 'extensions'>;

/** Up to so many minutes late earns that share. */
export interface LateStep {
  minutes: number;
  share: number;
}

export const latePolicyOf = ({ late }: Pick<Contest, 'late'>): LateStep[] => JSON.parse(late);

export const extensionsOf = ({ extensions }: OwnTime): Record<number, number> => JSON.parse(extensions);

/** Of a contestant `c`. */
export const OWN_TIME = 'c.extra_time AS extraTime, c.started_at AS startedAt, c.extensions';

const NEVER = Number.POSITIVE_INFINITY;

/** The one place that turns settings into times. `contestant` is null for somebody who is not entered. */
export function windowOf(
  {
    startAt,
    endAt,
    practiceAllowed,
    durationMinutes,
    late,
  }: Pick<Contest, 'startAt' | 'endAt' | 'practiceAllowed' | 'durationMinutes' | 'late'>,
  contestant: OwnTime | null,
  problem?: Pick<ContestProblem, 'id' | 'opensAt' | 'dueAt'>,
): Window {
  const ownStart = durationMinutes === null ? startAt : Math.max(startAt, contestant?.startedAt ?? NEVER);
  const ownEnd = ownStart + 60_000 * (durationMinutes ?? NEVER);
  const extension =
    problem && contestant && contestant.extensions !== '{}' ? (extensionsOf(contestant)[problem.id] ?? 0) : 0;
  const more = (contestant?.extraTime ?? 0) + 60_000 * extension;
  const end = Math.min(endAt ?? NEVER, ownEnd) + more;
  const lateFrom = Math.min(end, (problem?.dueAt ?? NEVER) + more);
  // With no policy, the due time closes the problem.
  const dueAt = late === '[]' ? lateFrom : end;
  return {
    opensAt: Math.max(ownStart, problem?.opensAt ?? 0),
    lateFrom,
    dueAt,
    closesAt: practiceAllowed ? NEVER : dueAt,
  };
}

/** Null where it is just the contestant's deadline. */
export function ownDueTime(contest: Contest, contestant: OwnTime | null, problem: ContestProblem): number | null {
  const { lateFrom } = windowOf(contest, contestant, problem);
  return lateFrom === windowOf(contest, contestant).dueAt ? null : lateFrom;
}

/** Of its points, for an upload that is in time. */
export function shareAt(contest: Pick<Contest, 'late'>, { lateFrom }: Window, at: number): number {
  return at < lateFrom
    ? 1
    : (latePolicyOf(contest).find(({ minutes }) => at - lateFrom <= 60_000 * minutes)?.share ?? 0);
}

/** Whether its time has come, whatever anybody's own clock says. */
export const hasOpened = ({ startAt }: Contest, { opensAt }: Pick<ContestProblem, 'opensAt'>, at: number): boolean =>
  at >= Math.max(startAt, opensAt ?? 0);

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
