import { isDeepStrictEqual } from 'node:util';
import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import { forgetJob } from '../owed-jobs.ts';
import { isPuzzle, type ProblemRules, type TestCaseContent } from '../problems/model.ts';
import { areOnlyAnswers, isPuzzleTestCase } from '../problems/puzzles.ts';
import { findTestCase, type Revision } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import { type Draft, type DraftMode, deleteChecks, deleteVersions, liveRevision, openDraft } from './drafts.ts';
import { advance } from './prepare-draft.ts';
import { unseal } from './seal-draft.ts';
import { asItCounts, isSameContent } from './test-states.ts';

export interface TestEdit {
  /** Null for a new test case. */
  testCaseId: number | null;
  content: TestCaseContent;
  /** Tells the setter what was done to the files on the way in. */
  note: string;
}

export interface Edits {
  rules?: ProblemRules;
  put?: TestEdit[];
  /** The ids of test cases to remove. Their outputs and verdicts are kept, but no longer count. */
  remove?: number[];
  /** Test cases that are to stay as contestants have them. */
  undo?: number[];
  judgeAgain?: boolean;
}

/** A revision is read in one go with every earlier version of its test cases, as old outputs are judged by those. */
const MAX_VERSIONS = 50_000;

function refuseTooManyVersions({ db }: App, problemId: number): void {
  if (db.number('SELECT count(*) FROM test_case_versions WHERE problem_id = ?', problemId) <= MAX_VERSIONS) return;
  throw invalid(
    `A problem keeps at most ${MAX_VERSIONS} versions of its test cases, and each edit of one adds a version. ` +
      'Edit fewer, or download its package and import that as a new problem.',
  );
}

function refuseUnfitForPuzzle({ rules, put = [], remove = [] }: Edits): void {
  if (remove.length === 0 && put.every(({ content }) => isPuzzleTestCase(content)) && (!rules || areOnlyAnswers(rules)))
    return;
  throw invalid(
    'A puzzle has accepted answers in place of test cases, programs and a comparison. For those, make a new problem.',
  );
}

/** The one way to change anything of a problem that can affect a result. A draft that is kept stays kept. */
export function editDraft(app: App, problemId: number, mode: DraftMode, edits: Edits): void {
  const { db } = app;
  const { rules, put = [], remove = [], undo = [], judgeAgain = false } = edits;
  db.transaction(() => {
    const live = liveRevision(app, problemId);
    if (isPuzzle(live.rules)) refuseUnfitForPuzzle(edits);
    const isKept = mode === 'kept' || openDraft(app, problemId)?.mode === 'kept';
    db.run(
      `INSERT INTO drafts (problem_id, mode, judges_again) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET mode = excluded.mode, judges_again = max(judges_again, excluded.judges_again)`,
      problemId,
      isKept ? 'kept' : 'single',
      Number(judgeAgain),
    );
    const draft = openDraft(app, problemId) as Draft;
    if (Object.keys(edits).length > 0) unseal(app, draft);
    if (rules) changeRules(app, draft, live, rules);
    for (const testCaseId of undo) takeOut(app, live, problemId, testCaseId, false);
    for (const testCaseId of remove) takeOut(app, live, problemId, testCaseId, true);
    const hasOwnRules = openDraft(app, problemId)?.rules !== null;
    for (const edit of put) putTestCase(app, problemId, live, edit, hasOwnRules);
    if (put.length > 0) refuseTooManyVersions(app, problemId);
    advance(app, problemId);
  });
}

function liveVersion(live: Revision, testCaseId: number | null): TestCase | undefined {
  const testCase = findTestCase(live, live.history.get(testCaseId ?? 0)?.[0]?.name ?? '');
  return testCase?.testCaseId === testCaseId ? asItCounts(live.rules, testCase) : undefined;
}

function takeOut(app: App, live: Revision, problemId: number, testCaseId: number, leaves: boolean): void {
  const isLive = liveVersion(live, testCaseId) !== undefined;
  const staysForNow = leaves && (isLive || openDraft(app, problemId)?.mode === 'kept');
  // A test case that has only ever failed has no other version, so its failure stays until it is really removed.
  const keepsFailure = leaves ? staysForNow : !isLive;
  deleteVersions(app, problemId, `test_case_id = ? ${keepsFailure ? 'AND in_draft' : ''}`, testCaseId);
  app.db.run('UPDATE test_cases SET leaving = ? WHERE id = ?', Number(staysForNow), testCaseId);
}

/** No program bears on a test case's kind, group or points, but for a checker, whose scores must fit those. */
function needsPreparing({ rules }: Revision, before: TestCase, content: TestCaseContent): boolean {
  const { group, maxScore } = before.settings;
  const settings = { ...content.settings, group, ...(rules.checkers.length === 0 && { maxScore }) };
  return !isSameContent(before, { ...content, kind: before.kind, settings });
}

function putTestCase(app: App, problemId: number, live: Revision, edit: TestEdit, hasOwnRules: boolean): void {
  const { db } = app;
  const { name, kind, input, suppliedAnswer, recipe, settings } = edit.content;
  const before = liveVersion(live, edit.testCaseId);
  const testCaseId =
    edit.testCaseId ?? db.insert('INSERT INTO test_cases (problem_id, name) VALUES (?, ?)', problemId, name);
  if (before && isSameContent(before, edit.content)) {
    takeOut(app, live, problemId, testCaseId, false);
    return;
  }
  if (edit.testCaseId !== null) {
    deleteVersions(app, problemId, 'test_case_id = ? AND in_draft', testCaseId);
    db.run('UPDATE test_cases SET leaving = 0 WHERE id = ? AND leaving', testCaseId);
  }
  db.run(
    `INSERT INTO test_case_versions (problem_id, test_case_id, kind, input_hash, input_size, supplied_answer_hash,
      supplied_answer_size, recipe, settings, state, message, in_draft) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)`,
    problemId,
    testCaseId,
    kind,
    input?.hash ?? null,
    input?.size ?? null,
    suppliedAnswer?.hash ?? null,
    suppliedAnswer?.size ?? null,
    recipe && JSON.stringify(recipe),
    JSON.stringify(settings),
    !before || hasOwnRules || needsPreparing(live, before, edit.content) ? 'preparing' : 'ready',
    edit.note,
  );
}

/** Everything is prepared afresh: the draft's test cases, and every shared input ever handed out, as old outputs are tied to theirs. */
function changeRules(app: App, draft: Draft, live: Revision, rules: ProblemRules): void {
  const { db } = app;
  const isLive = isDeepStrictEqual(rules, live.rules);
  db.run('UPDATE drafts SET rules = ? WHERE id = ?', isLive ? null : JSON.stringify(rules), draft.id);
  const again = `UPDATE test_case_versions SET message = iif(state = 'preparing', message, ''), state = 'preparing',
    difference = NULL WHERE problem_id = ? AND in_draft RETURNING id`;
  for (const id of db.column<number>(again, draft.problemId)) forgetJob(app, 'test-case', id);
  deleteChecks(app, draft);
  for (const versions of isLive ? [] : live.history.values()) {
    const newestByInput = new Map(versions.toReversed().map(({ id, input }) => [input.hash, id]));
    for (const id of newestByInput.values())
      db.run('INSERT INTO draft_checks (draft_id, version_id) VALUES (?, ?)', draft.id, id);
  }
}
