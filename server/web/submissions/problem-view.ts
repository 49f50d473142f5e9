import { say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { problemsOf } from '../../domain/contests/contests.ts';
import { isPuzzle, measureNameOf } from '../../domain/problems/model.ts';
import { inListOrder } from '../../domain/problems/test-names.ts';
import type { OwnResults } from '../../domain/standings/own-results.ts';
import { listSubmissions, type Submission } from '../../domain/standings/read-submissions.ts';
import { inputsOwed, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import { progressOf } from '../../domain/submissions/progress.ts';
import { hasEditor } from '../../domain/submissions/saved-code.ts';
import { lockOn } from '../../domain/submissions/stages.ts';
import { type EditorView, editorView } from '../editor/editor-view.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { titleFor } from '../http/languages.ts';
import { pageOf, queryText } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { statementHtml } from '../http/statement-html.ts';
import { type HelpView, helpView } from './help-view.ts';
import { type JudgingView, judgingView, nextLookAt } from './judging-view.ts';
import { type NotesView, notesView } from './problem-notes-view.ts';
import { problemState } from './problem-state.ts';
import { type ProgressView, progressView } from './progress-view.ts';
import { type PuzzleView, puzzleView } from './puzzle-view.ts';
import { hasShortAnswers } from './short-answers.ts';
import { withLatestFeedback } from './shown-tests.ts';
import { byGain } from './test-order.ts';
import { type TestTableView, testTableView } from './test-table-view.ts';
import { type UploadView, uploadView } from './upload-view.ts';
import { type ValueChart, valueCharts } from './value-charts-view.ts';

const RECENT_SUBMISSIONS = 5;
const TESTS_ON_A_PAGE = 200;

export interface ProblemView extends Page {
  heading: { label: string; title: string; badge: OwnResults['badge'] };
  /** Where to go once this problem is solved. It names a problem that the solve has opened. */
  next: Text | null;
  statement: Buffer;
  editor: EditorView | null;
  help: HelpView;
  judging: JudgingView | null;
  isCompact: boolean;
  notes: NotesView;
  /** Set in a puzzle, whose page shows it in place of `tests`, `upload` and `recent`. */
  puzzle: PuzzleView | null;
  /** Null while the problem has no test cases. */
  tests: { zipAddress: string; progress: ProgressView; table: TestTableView } | null;
  /** Null while uploads are refused. */
  upload: UploadView | null;
  charts: ValueChart[];
  recent: { rows: Submission[]; allAddress: string };
}

function nextAfter(app: App, { contest, contestant, problem, user }: OpenedProblem): Text | null {
  const home = `/contests/${contest.slug}`;
  const problems = problemsOf(app, contest);
  const follower = problems.find(
    (one) => one.follows.includes(problem.slug) && !lockOn(app, contest, user, contestant, one),
  );
  if (follower)
    return say('Solved. <a>Problem {label} is now open.</a>', {
      a: `${home}/problems/${follower.slug}`,
      label: follower.label,
    });
  return problems.length > 1 ? say('Solved. <a>Choose the next problem.</a>', { a: home }) : null;
}

export async function problemView(call: Call, opened: OpenedProblem, address: string): Promise<ProblemView> {
  const { app, request } = call;
  const { contest, contestant, problem, viewer, contestantId, problemId } = opened;
  const owed = inputsOwed(app, opened);
  const title = titleFor(request, problem);
  const help = await helpView(call, opened, address);
  const statement = (await statementHtml(call, problem, address)).html;
  const isTyped = await hasShortAnswers(app, opened.revision);
  const state = await problemState(app, opened, address);
  const isByGain = state.isCompact && queryText(request, 'sort') !== 'name';
  const page = pageOf(request, isByGain ? byGain(state) : state.tests, TESTS_ON_A_PAGE);
  const shown = { ...page, items: withLatestFeedback(app, opened, page.items) };
  // Staff who only look on get no scripts, so an editor could show them nothing.
  const editor = hasEditor(opened) && !call.viewAs ? editorView(call, address, problem, contest) : null;
  const puzzle = isPuzzle(opened.revision.rules) ? await puzzleView(app, state, state.tests[0]) : null;
  const recent = puzzle ? [] : listSubmissions(app, () => viewer, { contestantId, problemId }, RECENT_SUBMISSIONS, 0);
  // A contestant's uploads are judged in the order of their arrival.
  const judging = judgingView(recent.map((one) => progressOf(app, one)).findLast(Boolean));
  return {
    title: `${problem.label}. ${title}`,
    scripts: editor ? ['upload', 'editor'] : ['upload'],
    styles: editor ? ['editor'] : [],
    frame: contestFrame(call, contest, contestant),
    changesAt: judging ? nextLookAt(app) : state.pace.pause?.until,
    judging,
    isCompact: state.isCompact,
    busy: owed.length > 0,
    heading: { label: problem.label, title, badge: state.own.badge },
    next: state.own.badge?.kind === 'accepted' ? nextAfter(app, opened) : null,
    statement,
    editor,
    help,
    notes: notesView(app, state, owed.length > 0 ? whyWaiting(app, opened, owed).words : null),
    puzzle,
    tests:
      state.tests.length > 0
        ? {
            zipAddress: `${address}/inputs.zip`,
            progress: progressView(app, state),
            table: testTableView(state, shown, isTyped, isByGain),
          }
        : null,
    upload: uploadView(call, state, shown.items.toSorted(inListOrder)),
    charts: valueCharts(state.isCompact ? [] : shown.items, measureNameOf(opened.revision.rules), contest.timeZone),
    recent: {
      rows: recent,
      allAddress: `/contests/${contest.slug}/submissions`,
    },
  };
}
