import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import {
  type Contest,
  type ContestProblem,
  type FeedbackLevel,
  problemsOf,
  type Verdicts,
  verdictsOf,
} from '../contests/contests.ts';
import { isOverForAll } from '../contests/schedule.ts';
import type { TestKind } from '../problems/model.ts';
import { type Feedback, feedbackAt, NO_FEEDBACK, type RawFeedback } from './feedback.ts';
import { frozenFrom, masked, UNKNOWN, withoutFinalValues } from './freeze.ts';
import type { Result, SubmissionRecord } from './history.ts';

// Who sees what. Outside staff's reports, a page, route, stream or export reads results through the read-*.ts files, and they through here.

/** Each audience has its own board. */
export type Audience = 'public' | 'staff';

/** The owner is a member of the contestant whose results are being read. */
export type Viewer = Audience | 'owner';

/** What one viewer may know in one contest. */
export interface Mask {
  /** Results of submissions sent from this time on are hidden. */
  hiddenFrom: number;
  /** Whether all results are hidden, except those of samples. */
  withholds: boolean;
  showsFinalValues: boolean;
  feedback: FeedbackLevel;
  /** A judge error's details are about our programs and machine, and a judge's picture may show the answer. */
  showsFaults: boolean;
}

/** How a user sees results: those of the submissions that they may read, or everybody's. */
export function viewerOf<Otherwise extends Viewer>(
  user: User | null,
  contest: Contest,
  otherwise: Otherwise,
): Otherwise | 'staff' {
  return may(user, otherwise === 'owner' ? 'assist' : 'see-hidden-results', contest) ? 'staff' : otherwise;
}

/** `verdicts` is the problem's own setting. */
export function maskFor(contest: Contest, viewer: Viewer, verdicts: Verdicts = 'immediate'): Mask {
  const isReleased = viewer === 'staff' || contest.thawedAt !== null;
  return {
    withholds: verdicts === 'after-end' && !isReleased,
    showsFinalValues: isReleased,
    hiddenFrom: viewer === 'public' ? frozenFrom(contest) : Number.POSITIVE_INFINITY,
    feedback: viewer === 'staff' ? 'diff' : viewer === 'owner' ? contest.feedback : 'verdict',
    showsFaults: viewer === 'staff',
  };
}

const FORMER_VERDICTS = 'SELECT verdicts FROM former_pins WHERE contest_id = ? AND problem_id = ?';

/** Taking a problem out of the contest releases nothing. */
export function maskOn(app: App, contest: Contest, viewer: Viewer, problemId: number): Mask {
  const problem =
    problemsOf(app, contest).find(({ id }) => id === problemId) ??
    app.db.get<Pick<ContestProblem, 'verdicts'>>(FORMER_VERDICTS, contest.id, problemId);
  return maskFor(contest, viewer, verdictsOf(contest, problem));
}

export const withholdsFromOwner = (app: App, contest: Contest, problemId: number): boolean =>
  maskOn(app, contest, 'owner', problemId).withholds;

/** Whether any problem is set to withhold verdicts, even if the results have since been released. */
export const withholdsAny = (app: App, contest: Contest): boolean =>
  problemsOf(app, contest).some((problem) => verdictsOf(contest, problem) === 'after-end');

export const hasFinalRanking = ({ hasFinalValues, counts }: Contest): boolean => hasFinalValues || counts === 'chosen';

/** Whether the thaw shows anything new. */
export const awaitsRelease = (app: App, contest: Contest): boolean =>
  contest.freezeAt !== null || hasFinalRanking(contest) || withholdsAny(app, contest);

export const isHeldBack = (app: App, contest: Contest): boolean =>
  contest.thawedAt === null && awaitsRelease(app, contest);

export const hides = ({ hiddenFrom }: Mask, submittedAt: number): boolean => submittedAt >= hiddenFrom;

/** `opensAt` is what the submission's time counts from. */
export function maskedHistory(mask: Mask, sent: SubmissionRecord, opensAt: number): SubmissionRecord[] {
  const from = mask.withholds ? Number.NEGATIVE_INFINITY : mask.hiddenFrom - opensAt;
  return masked(mask.showsFinalValues ? sent : withoutFinalValues(sent), from);
}

export interface Summary {
  /** The worst verdict of the submission's outputs. Null while it is pending, or hidden. */
  verdict: Verdict | null;
  accepted: number;
  /** The sum of its valid outputs' values, without the samples' unless there are no others. Null if none is valid. */
  value: number | null;
  /** The same of their final values, where it has any and they are shown. */
  finalValue: number | null;
  /** The submission's visualiser has still to run. */
  isDrawing: boolean;
}

export function maskedSummary(
  mask: Mask,
  submittedAt: number,
  { verdict, accepted, value, finalValue, isDrawing }: Summary,
  hasSecret: boolean,
): Summary & { isWithheld: boolean } {
  const isWithheld = mask.withholds && hasSecret;
  return isWithheld || hides(mask, submittedAt)
    ? { verdict: null, accepted: 0, value: null, finalValue: null, isDrawing: false, isWithheld }
    : { verdict, accepted, value, finalValue: mask.showsFinalValues ? finalValue : null, isDrawing, isWithheld };
}

/** What decides whether one output's result is shown. */
export interface Exposure {
  submittedAt: number;
  /** The output is for a sample that has never since been made secret. */
  isAnswerPublic: 0 | 1;
}

export const withholds = (mask: Mask, { isAnswerPublic }: Exposure): boolean => mask.withholds && !isAnswerPublic;

const conceals = (mask: Mask, output: Exposure): boolean => withholds(mask, output) || hides(mask, output.submittedAt);

export function maskedResult(mask: Mask, output: Exposure & Result): Result {
  if (conceals(mask, output)) return UNKNOWN;
  const { verdict, value, score, textDigest } = output;
  const { finalValue, finalScore } = mask.showsFinalValues ? output : UNKNOWN;
  return { verdict, value, score, finalValue, finalScore, textDigest };
}

export function maskedFeedback(mask: Mask, output: Exposure & Pick<Result, 'verdict'>, found: RawFeedback): Feedback {
  if (conceals(mask, output)) return NO_FEEDBACK;
  const adminMessage = output.verdict === 'judge-error' && !mask.showsFaults ? '' : found.adminMessage;
  const picture = mask.showsFaults || found.picture?.name.startsWith('team') ? found.picture : null;
  return feedbackAt(output.isAnswerPublic ? 'diff' : mask.feedback, { ...found, adminMessage, picture });
}

export function showsAnswer(app: App, contest: Contest, problem: ContestProblem, kind: TestKind): boolean {
  return kind === 'sample' || (contest.answersPublished && isOverForAll(app, contest, problem));
}
