import type { Verdict } from '../../../common/verdict.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import type { Contest, FeedbackLevel } from '../contests/contests.ts';
import type { Phase } from '../contests/schedule.ts';
import type { TestKind } from '../problems/model.ts';
import type { Feedback, Found } from './feedback.ts';
import { feedbackAt, NO_FEEDBACK } from './feedback.ts';
import { frozenFrom, masked, UNKNOWN } from './freeze.ts';
import type { Result, Sent } from './history.ts';

// Who sees what. Outside staff's reports, a page, route, stream or export reads results through the read-*.ts files, and they through here.

/** A board is kept for each. */
export type Audience = 'public' | 'staff';

/** The owner is a member of the contestant whose results they are. */
export type Viewer = Audience | 'owner';

/** What one viewer may know in one contest. */
export interface Mask {
  startAt: number;
  /** Results of what was sent from this long after the start are hidden. */
  hiddenFrom: number;
  feedback: FeedbackLevel;
  /** A judge error's details are about our programs and machine, and a judge's picture may show the answer. */
  showsFaults: boolean;
}

/** How a user sees results: their own, or everybody's. */
export function viewerOf<Otherwise extends Viewer>(user: User | null, otherwise: Otherwise): Otherwise | 'staff' {
  return may(user, 'see-hidden-results') ? 'staff' : otherwise;
}

export function maskFor(contest: Contest, viewer: Viewer): Mask {
  return {
    startAt: contest.startAt,
    hiddenFrom: viewer === 'public' ? frozenFrom(contest) : Number.POSITIVE_INFINITY,
    feedback: viewer === 'staff' ? 'diff' : viewer === 'owner' ? contest.feedback : 'verdict',
    showsFaults: viewer === 'staff',
  };
}

export const hides = ({ startAt, hiddenFrom }: Mask, submittedAt: number): boolean =>
  submittedAt - startAt >= hiddenFrom;

export const maskedHistory = ({ hiddenFrom }: Mask, sent: Sent): Sent[] => masked(sent, hiddenFrom);

export interface Summary {
  /** The worst of its outputs'; null while it is pending, or hidden. */
  verdict: Verdict | null;
  accepted: number;
  /** The sum of its valid outputs' values, without the samples' unless there are no others. Null if none is valid. */
  value: number | null;
}

export function maskedSummary(mask: Mask, submittedAt: number, { verdict, accepted, value }: Summary): Summary {
  return hides(mask, submittedAt) ? { verdict: null, accepted: 0, value: null } : { verdict, accepted, value };
}

/** `isAnswerPublic` holds for a sample that has never since been made secret. */
export function maskedResult(
  mask: Mask,
  submittedAt: number,
  { verdict, value, finalValue, score, textDigest, ...found }: Result & Found,
  isAnswerPublic: boolean,
): Result & Feedback {
  if (hides(mask, submittedAt)) return { ...UNKNOWN, ...NO_FEEDBACK };
  const adminMessage = verdict === 'judge-error' && !mask.showsFaults ? '' : found.adminMessage;
  const picture = mask.showsFaults || found.picture?.name.startsWith('team') ? found.picture : null;
  const feedback = feedbackAt(isAnswerPublic ? 'diff' : mask.feedback, { ...found, adminMessage, picture });
  return { verdict, value, finalValue, score, textDigest, ...feedback };
}

export function showsAnswer({ answersPublished }: Contest, phase: Phase, kind: TestKind): boolean {
  return kind === 'sample' || (answersPublished === 1 && phase === 'over');
}
