// The head of a problem's admin pages: its title, its tabs and the state of its draft.

import type { App } from '../../base/app.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { openDraft } from '../../domain/rejudging/drafts.ts';
import { type Progress, progressOf } from '../../domain/rejudging/progress.ts';

/** Each key is what the tab adds to the problem's address. */
const TABS = {
  '': 'Test cases',
  '/statement': 'Statement',
  '/hints': 'Hints and editorial',
  '/rules': 'Programs and comparison',
  '/try': 'Try it',
  '/verify': 'Verify',
  '/rejudge': 'Draft and history',
};

/** A puzzle has no test cases or programs to edit or verify. A null takes a tab away. */
const PUZZLE_TABS = { ...TABS, '': 'Answers', '/rules': null, '/try': null, '/verify': null };

export interface ProgressView extends Pick<Progress, 'done' | 'total' | 'awaitsIsolation'> {
  activity: string;
}

interface DraftBarView {
  tone: string;
  /** Shown in bold, before the text. */
  lead: string;
  text: string;
  link: string;
  progress: ProgressView | null;
}

interface HeadingView {
  problem: Problem;
  home: string;
  tabs: { href: string; label: string; current: boolean }[];
  /** False on the draft's own page, which says more. */
  showsDraftBar: boolean;
  draftBar: DraftBarView | null;
}

export interface ProblemPage {
  title: string;
  busy: boolean;
  home: string;
  heading: HeadingView;
}

export const problemHome = ({ slug }: { slug: string }): string => `/admin/problems/${slug}`;

export function draftProgress(app: App, problem: Problem): Progress | null {
  const draft = openDraft(app, problem.id);
  return draft ? progressOf(app, draft) : null;
}

/** Null unless the judge is working on the draft. */
export function progressView({ state, done, total, awaitsIsolation }: Progress): ProgressView | null {
  if (state !== 'preparing' && state !== 'judging') return null;
  const activity = state === 'preparing' ? 'Checking and solving the inputs' : 'Working out what it would change';
  return { activity, done, total, awaitsIsolation };
}

function draftBarView(draft: Progress): DraftBarView {
  const { description, isKept, state } = draft;
  const keptLink = state === 'ready' ? 'Preview and apply' : 'Open the draft';
  const usualTone = isKept ? 'warn' : '';
  const bar = {
    tone: state === 'failed' ? 'bad' : usualTone,
    link: isKept ? keptLink : 'Details, or stop it',
    progress: progressView(draft),
  };
  if (state === 'empty')
    return { ...bar, lead: 'A draft is open.', text: 'Make your changes: none counts until you apply them all.' };
  if (!isKept) return { ...bar, lead: '', text: `${description}. Contestants get it all together, when it is done.` };
  const outlook = state === 'failed' ? 'It has a fault.' : 'Nothing counts until you apply it.';
  return { ...bar, lead: 'Draft:', text: `${description}. ${outlook}` };
}

/** The part of a view model that all admin pages of one problem share. */
export function problemPage(
  problem: Problem,
  draft: Progress | null,
  tab: keyof typeof TABS = '',
): Omit<ProblemPage, 'title'> {
  const home = problemHome(problem);
  const draftBar = draft && draftBarView(draft);
  const tabs = Object.entries(problem.isPuzzle ? PUZZLE_TABS : TABS).flatMap(([suffix, label]) =>
    label ? { href: home + suffix, label, current: suffix === tab } : [],
  );
  return {
    busy: Boolean(draftBar?.progress),
    home,
    heading: { problem, home, tabs, showsDraftBar: tab !== '/rejudge', draftBar },
  };
}
