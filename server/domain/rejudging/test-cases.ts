import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { refuseDuringRejudge } from '../judging/rejudges.ts';
import { forgetJob, oweJob } from '../owed-jobs.ts';
import type { TestCaseContent } from '../problems/model.ts';
import { insertRevision, makeCurrent, type Problem, problemById, refuseIfDeleted } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { publishDrafts } from './publish-drafts.ts';

const MOST_TEST_CASES = 10_000;

/** `message` tells the admin what was done to the files on the way in. */
export function addTestCase(app: App, problem: Problem, content: TestCaseContent, message: string): void {
  const { db } = app;
  db.transaction(() => {
    refuseIfDeleted(app, problem.id);
    const existing = idOfTestCase(app, problem, content.name);
    // A test case that only ever failed is replaced, so that sending the corrected file is all it takes.
    const everWorked = "SELECT 1 FROM test_case_versions WHERE test_case_id = ? AND state <> 'failed'";
    if (existing && db.exists(everWorked, existing)) {
      throw conflict(`There is a test case called ${content.name} already. Edit it, or choose another name.`).at(
        'name',
      );
    }
    if (
      db.number('SELECT count(*) FROM test_cases WHERE problem_id = ? AND NOT removed', problem.id) >= MOST_TEST_CASES
    ) {
      throw invalid(`A problem is limited to ${MOST_TEST_CASES} test cases.`);
    }
    const id =
      existing ?? db.insert('INSERT INTO test_cases (problem_id, name) VALUES (?, ?)', problem.id, content.name);
    draftTestCase(app, problem, id, content, message);
  });
}

function idOfTestCase({ db }: App, problem: Problem, name: string): number | undefined {
  return db.column<number>(
    'SELECT id FROM test_cases WHERE problem_id = ? AND name = ? AND NOT removed',
    problem.id,
    name,
  )[0];
}

/** Contestants keep the test case as it was until the draft is ready, and for good if the draft fails. */
export function draftTestCase(
  app: App,
  problem: Problem,
  testCaseId: number,
  content: TestCaseContent,
  message: string,
): void {
  const { kind, input, suppliedAnswer, recipe, settings } = content;
  app.db.transaction(() => {
    refuseDuringRejudge(app, problem.id);
    deleteDraft(app, testCaseId);
    const id = app.db.insert(
      `INSERT INTO test_case_versions (problem_id, test_case_id, kind, input_hash, input_size, supplied_answer_hash,
        supplied_answer_size, recipe, settings, state, message) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'preparing', ?)`,
      problem.id,
      testCaseId,
      kind,
      input?.hash ?? null,
      input?.size ?? null,
      suppliedAnswer?.hash ?? null,
      suppliedAnswer?.size ?? null,
      recipe && JSON.stringify(recipe),
      JSON.stringify(settings),
      message,
    );
    oweJob(app, 'test-case', id, 'prepare');
  });
}

export function discardDraft(app: App, problem: Problem, testCaseId: number): void {
  app.db.transaction(() => {
    deleteDraft(app, testCaseId);
    app.db.run(
      'DELETE FROM test_cases WHERE id = @testCaseId AND NOT EXISTS (SELECT 1 FROM test_case_versions WHERE test_case_id = @testCaseId)',
      { testCaseId },
    );
    publishDrafts(app, problem.id);
  });
}

/** Its outputs and their verdicts are kept, but count no longer. */
export function removeTestCase(app: App, problem: Problem, testCaseId: number, name: string): void {
  const { db } = app;
  db.transaction(() => {
    refuseDuringRejudge(app, problem.id);
    discardDraft(app, problem, testCaseId);
    if (db.run('UPDATE test_cases SET removed = 1 WHERE id = ?', testCaseId) === 0) return;
    const { rules } = revisionById(app, problemById(app, problem.id).revisionId);
    const revisionId = insertRevision(app, problem.id, rules, `Removed ${name}`);
    db.run(
      'UPDATE test_case_versions SET dropped_in = ? WHERE test_case_id = ? AND dropped_in IS NULL',
      revisionId,
      testCaseId,
    );
    makeCurrent(app, problem.id, revisionId);
  });
}

function deleteDraft(app: App, testCaseId: number): void {
  const sql = 'DELETE FROM test_case_versions WHERE test_case_id = ? AND added_in IS NULL RETURNING id';
  for (const id of app.db.column<number>(sql, testCaseId)) forgetJob(app, 'test-case', id);
}
