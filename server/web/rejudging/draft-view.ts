// The page of a problem's draft and history.

import { count } from '../../../common/format.ts';
import { mayOverrule } from '../../domain/authoring/propose.ts';
import type { Checkup } from '../../domain/problems/checkups.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { type Draft, type DraftFault, openDraft } from '../../domain/rejudging/drafts.ts';
import { contestsBehind, listRevisions } from '../../domain/rejudging/earlier-revisions.ts';
import { countSubmissions, draftCheckup, type Progress, progressOf } from '../../domain/rejudging/progress.ts';
import { shownPreview, verdictGrid } from '../../domain/rejudging/shown-preview.ts';
import { testStates } from '../../domain/rejudging/test-states.ts';
import { type Paged, paged, pageOf } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { type ProblemPage, type ProgressView, problemHome, problemPage, progressView } from './heading-view.ts';
import { type PreviewView, previewView } from './preview-view.ts';
import { type TryOutputForm, tryOutputForm } from './try-output-form.ts';

interface OpenDraftView {
  address: string;
  description: string;
  status: string;
  edits: { name: string; words: string }[];
  progress: ProgressView | null;
  faults: DraftFault[];
  hasFailed: boolean;
  preview: PreviewView | null;
  /** One pager turns the edits, the changed results and the ranks together. */
  paging: { page: number; more: boolean };
  mayOverrule: boolean;
  mayKeepOldRules: boolean;
  discardLabel: string;
}

interface RejudgeOffer {
  /** The contests that play an earlier revision, as part of a sentence. */
  behind: string;
  label: string;
  isDisabled: boolean;
}

export interface DraftView extends ProblemPage {
  checkup: Checkup;
  draft: OpenDraftView | null;
  tryOutput: TryOutputForm | null;
  hold: { action: string; label: string };
  /** Null while a draft is open. */
  rejudge: RejudgeOffer | null;
  revisions: Paged<{ id: number; change: string; createdAt: number; countsNow: boolean }>;
}

export function rejudgeOffer(submissions: number, contests: string[]): RejudgeOffer {
  const behind = contests.join(', ');
  if (submissions > 0) return { behind, label: `Judge ${count(submissions, 'submission')} again`, isDisabled: false };
  return {
    behind,
    label: behind ? 'Preview bringing them up to date' : 'Nothing to judge again yet',
    isDisabled: !behind,
  };
}

async function openDraftView(
  { app, request, user }: Call,
  problem: Problem,
  draft: Draft,
  progress: Progress,
): Promise<OpenDraftView> {
  const edits = pageOf(
    request,
    testStates(app, problem.id).filter(({ change }) => change),
  );
  const shown = progress.state === 'ready' ? await shownPreview(app, draft, user) : null;
  const preview = shown && previewView(request, shown, await verdictGrid(app, shown), Boolean(problem.onHold));
  const hasFailed = progress.state === 'failed';
  return {
    address: `${problemHome(problem)}/rejudge/${draft.id}`,
    description: progress.description || 'An empty draft',
    status: progress.isKept ? 'Nothing counts until you apply it.' : 'Nothing counts yet.',
    edits: edits.items.map((test) => ({ name: test.name, words: editInWords(test) })),
    progress: progressView(progress),
    faults: progress.faults,
    hasFailed,
    preview,
    paging: { page: edits.page, more: [edits, preview?.moves, preview?.changes].some((list) => list?.more) },
    mayOverrule: hasFailed && mayOverrule(app, draft),
    mayKeepOldRules: Boolean(draft.rules) && edits.items.length > 0,
    discardLabel: progress.state === 'preparing' ? 'Stop, and discard the draft' : 'Discard the draft',
  };
}

export async function draftView(call: Call, problem: Problem): Promise<DraftView> {
  const { app, request, user } = call;
  const draft = openDraft(app, problem.id);
  const progress = draft ? progressOf(app, draft) : null;
  const page = problemPage(problem, progress, '/rejudge');
  const checkup = draftCheckup(app, problem.id);
  const revisions = paged(request, (...range) =>
    listRevisions(app, problem.id, ...range).map((one) => ({ ...one, countsNow: one.id === problem.revisionId })),
  );
  return {
    ...page,
    title: `Draft · ${problem.title}`,
    busy: checkup.checking || page.busy,
    checkup,
    tryOutput: draft ? tryOutputForm(app, problem, 'draft') : null,
    hold: problem.onHold
      ? { action: `${page.home}/release`, label: 'End the hold' }
      : { action: `${page.home}/hold`, label: 'Put on hold' },
    rejudge: draft ? null : rejudgeOffer(countSubmissions(app, problem.id), contestsBehind(app, user, problem)),
    revisions,
    draft: draft && progress ? await openDraftView(call, problem, draft, progress) : null,
  };
}
