import type { Contestant } from './contestants.ts';
import type { Contest, ContestProblem } from './contests.ts';
import { endOfLateSteps, type LateSettings, lateStepsFrom, type TimedStep } from './late-policy.ts';

/** When problems open to a contestant, when they are due, and when uploads are no longer ranked. */
export interface Window {
  /** Their times count from here. It is infinite until they start a clock of their own. */
  opensAt: number;
  /** From then on, an upload earns only a share. */
  lateFrom: number;
  dueAt: number;
}

export type OwnTime = Pick<Contestant, 'extraTime' | 'startedAt' | 'extensions'>;

/** Of a contestant `c`. */
export const OWN_TIME = 'c.extra_time AS extraTime, c.started_at AS startedAt, c.extensions AS "extensions [json]"';

const NEVER = Number.POSITIVE_INFINITY;

export type Schedule = Pick<Contest, 'startAt' | 'endAt' | 'durationMinutes'> & LateSettings;

/** The one place that turns settings into times. `contestant` is null for somebody who is not entered. */
export function windowOf(
  contest: Schedule,
  contestant: OwnTime | null,
  problem?: Pick<ContestProblem, 'id' | 'opensAt' | 'dueAt'>,
): Window {
  const { startAt, endAt, durationMinutes, late } = contest;
  const ownStart = durationMinutes === null ? startAt : Math.max(startAt, contestant?.startedAt ?? NEVER);
  const extraTime = contestant?.extraTime ?? 0;
  const end = Math.min(endAt ?? NEVER, ownStart + 60_000 * (durationMinutes ?? NEVER)) + extraTime;
  const extension = problem ? 60_000 * (contestant?.extensions[problem.id] ?? 0) : 0;
  const lateFrom = Math.min(end, (problem?.dueAt ?? NEVER) + extraTime) + extension;
  // An extension runs past the contest's end only for as long as an upload can still earn something.
  const extendedEnd = extension && Math.min(end + extension, endOfLateSteps(contest, lateFrom));
  // With no policy, the due time closes the problem.
  const dueAt = late.length === 0 ? lateFrom : Math.max(end, extendedEnd);
  return {
    opensAt: Math.max(ownStart, problem?.opensAt ?? 0),
    lateFrom,
    dueAt,
  };
}

/** Null where it is just the contestant's deadline. */
export function ownDueTime(contest: Contest, contestant: OwnTime | null, problem: ContestProblem): number | null {
  const { lateFrom } = windowOf(contest, contestant, problem);
  return lateFrom === windowOf(contest, contestant).dueAt ? null : lateFrom;
}

/** Of its points, for an upload that is in time. */
export function shareAt(contest: LateSettings, { lateFrom }: Window, at: number): number {
  return at < lateFrom ? 1 : (lateStepsFrom(contest, lateFrom).find(({ endsAt }) => at <= endsAt)?.share ?? 0);
}

/** The steps of the late policy that have not ended, and that begin before uploads stop. The last may be cut short. */
export function lateStepsLeft(contest: LateSettings, { lateFrom, dueAt }: Window, at: number): TimedStep[] {
  if (lateFrom >= dueAt) return [];
  const steps = lateStepsFrom(contest, lateFrom);
  return steps
    .filter(({ endsAt }, index) => endsAt >= at && (steps[index - 1]?.endsAt ?? lateFrom) < dueAt)
    .map(({ endsAt, share }) => ({ endsAt: Math.min(endsAt, dueAt), share }));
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
