import { measureOf } from '../../../common/checker-kinds.ts';
import { isMany } from '../../../common/many.ts';
import type { App } from '../../base/app.ts';
import type { Refusal } from '../../base/refusal.ts';
import { type Counts, countsOf } from '../../domain/contests/contests.ts';
import { isOpenEndedProblem } from '../../domain/problems/revisions.ts';
import { withholdsFromOwner } from '../../domain/standings/mask.ts';
import { fieldFor } from '../../domain/standings/own-results.ts';
import type { Rule } from '../../domain/standings/rule.ts';
import { rulePlayed } from '../../domain/standings/rules.ts';
import { submissionBarrier } from '../../domain/submissions/admission.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import { sendsTogether } from '../../domain/submissions/partial-upload.ts';
import { type OwnProgress, ownProgress } from './own-progress.ts';

/** The facts that several parts of a problem's page depend on. They are read once for each request. */
export interface ProblemState extends OwnProgress {
  opened: OpenedProblem;
  /** The page's own address. */
  address: string;
  rule: Rule;
  counts: Counts;
  /** Why uploads are refused just now. */
  barrier: Refusal | null;
  isOpenEnded: boolean;
  /** Outputs are tables of predictions. */
  isTable: boolean;
  isWithheld: boolean;
  /** The other contestants' results were loaded, so they can be compared with. */
  hasField: boolean;
  /** The table has columns for the best value and for points. */
  showsBest: boolean;
  /** The secret test cases' outputs must come in one upload. */
  sendsTogether: boolean;
  /** There are so many test cases that each gets one line, and no file picker. */
  isCompact: boolean;
}

export async function problemState(app: App, opened: OpenedProblem, address: string): Promise<ProblemState> {
  const { contest, problem, revision } = opened;
  const rule = rulePlayed(app, contest, [problem]);
  const field = await fieldFor(app, contest, opened.user, [problem], 'if-ready');
  const progress = await ownProgress(app, opened, field);
  const counts = countsOf(contest, problem);
  const isWithheld = withholdsFromOwner(app, contest, opened.problemId);
  return {
    opened,
    address,
    rule,
    counts,
    barrier: submissionBarrier(app, opened, app.clock()),
    isOpenEnded: isOpenEndedProblem(revision),
    isTable: measureOf(revision.rules) !== null,
    isWithheld,
    hasField: field !== null,
    showsBest: field !== null && rule.scoresTestCases && !isWithheld,
    sendsTogether: sendsTogether(opened),
    isCompact: isMany(progress.tests.length),
    ...progress,
  };
}
