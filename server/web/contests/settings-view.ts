import { time } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { isUnderWay } from '../../domain/contests/window.ts';
import { asCopied, keepsTimesOfDay } from '../../domain/formats/copy-contest.ts';
import { allWarnings } from '../../domain/formats/unfair-scoring.ts';
import { correctionsInWords } from '../../domain/operations/corrected-results.ts';
import type { Call } from '../http/route.ts';
import { type ContestFormView, contestFormView } from './contest-form-view.ts';

/** A contest's Settings tab. */
export interface SettingsView {
  schedule: string;
  joinCode: string | null;
  hasRoster: boolean;
  corrections: string[];
  warnings: string;
  /** `extendLabel` is null where there is no end to move. */
  clock: { mayStart: boolean; mayEnd: boolean; extendLabel: string | null };
  form: ContestFormView;
  pictureHint: string;
  mayDelete: boolean;
  /** Null for a reader who may not copy the contest. */
  copy: { closesProblems: boolean; startHint: string } | null;
}

export function scheduleInWords(
  { startAt, endAt, timeZone }: Pick<Contest, 'startAt' | 'endAt' | 'timeZone'>,
  phase: Phase,
): string {
  const start = `It ${phase === 'scheduled' ? 'starts' : 'started'} on ${time(startAt, timeZone)}`;
  const ends = phase === 'over' ? 'ended' : 'ends';
  const end = endAt === null ? '' : `, and ${ends} on ${time(endAt, timeZone)}`;
  return timeZone === 'UTC' ? `${start}${end}.` : `${start}${end} (${timeZone}).`;
}

export function settingsView(call: Call, contest: Contest): SettingsView {
  const { app, user } = call;
  const phase = phaseOf(app, contest);
  const isAdmin = may(user, 'administer');
  const hasEnd = contest.endAt !== null;
  const mayStart = phase === 'scheduled';
  const mayEnd = isUnderWay(contest, app.clock());
  const extendLabel = mayEnd ? 'Extend it for everybody by (minutes)' : 'Extend it for everybody, from now (minutes)';
  const removal = contest.pictureHash ? ' Choose none to remove the present one.' : '';
  const copied = asCopied(app, contest);
  const noEnd = copied.endAt === contest.endAt ? '' : ' Like a new lesson, the copy has no end.';
  const byDays = keepsTimesOfDay(copied) ? ' by whole days, and keep their time of day' : '';
  return {
    schedule: scheduleInWords(contest, phase),
    joinCode: contest.entry === 'code' ? contest.joinCode : null,
    hasRoster: contest.entry === 'roster',
    corrections: correctionsInWords(app, contest),
    warnings: allWarnings(app, user, contest).join('\n'),
    clock: { mayStart, mayEnd, extendLabel: hasEnd && !mayStart ? extendLabel : null },
    form: contestFormView(call, contest),
    pictureHint: `SVG, PNG, JPEG, GIF or WebP, up to 8 MiB.${removal}`,
    mayDelete: isAdmin,
    copy: isAdmin
      ? { closesProblems: copied.endAt !== null, startHint: `All other times move along${byDays}.${noEnd}` }
      : null,
  };
}
