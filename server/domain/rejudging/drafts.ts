import type { Difference } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { forgetJob } from '../owed-jobs.ts';
import { type ProblemRules, storedRules } from '../problems/model.ts';
import { problemById } from '../problems/problems.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';

/**
 * When a prepared draft counts. A `single` draft takes effect by itself if it changes no result, and otherwise becomes
 * `kept`. A `kept` draft waits until its setter applies it.
 */
export type DraftMode = 'single' | 'kept';

/** A problem's edits that count for nothing yet. Its test cases are the versions marked `inDraft`. */
export interface Draft {
  id: number;
  problemId: number;
  mode: DraftMode;
  /** The draft's rules, or null if it leaves the problem's unchanged. */
  rules: ProblemRules | null;
  /** Every output is judged again, even if nothing that judges it has changed. */
  judgesAgain: 0 | 1;
}

export function openDraft({ db }: App, problemId: number): Draft | undefined {
  const sql =
    'SELECT id, problem_id AS problemId, mode, rules, judges_again AS judgesAgain FROM drafts WHERE problem_id = ?';
  const row = db.get<Omit<Draft, 'rules'> & { rules: string | null }>(sql, problemId);
  return row && { ...row, rules: row.rules ? storedRules(row.rules) : null };
}

/** The id is the one that the setter saw, so that a page left open cannot end somebody's later draft. */
export function stillOpen(app: App, problemId: number, id: number): Draft {
  const draft = openDraft(app, problemId);
  if (draft?.id !== id) throw conflict('That draft has been applied or discarded already.');
  return draft;
}

export const liveRevision = (app: App, problemId: number): Revision =>
  revisionById(app, problemById(app, problemId).revisionId);

/** The rules as the setter last left them. */
export const rulesInDraft = (app: App, problemId: number): ProblemRules =>
  openDraft(app, problemId)?.rules ?? liveRevision(app, problemId).rules;

export function keepOpen({ db }: App, { id }: Draft): void {
  db.run("UPDATE drafts SET mode = 'kept' WHERE id = ?", id);
}

export interface DraftFault {
  test: string;
  message: string;
  difference: Difference | null;
}

/** Why a draft cannot be applied: edits that failed, and unchanged test cases that fail under its rules. */
export function faultsOf({ db }: App, { id, problemId }: Draft, most: number): DraftFault[] {
  const sql = `SELECT * FROM (
      SELECT name AS test, message, difference FROM test_case_versions v JOIN test_cases t ON t.id = test_case_id
        WHERE v.problem_id = @problemId AND state = 'failed' AND in_draft
      UNION ALL SELECT name, c.message, c.difference FROM draft_checks c
        JOIN test_case_versions v ON v.id = version_id JOIN test_cases t ON t.id = test_case_id
        WHERE draft_id = @id AND c.state = 'failed' AND dropped_in IS NULL AND NOT leaving
          AND NOT EXISTS (SELECT 1 FROM test_case_versions WHERE test_case_id = t.id AND in_draft)
    ) GROUP BY message LIMIT @most`;
  return db
    .all<Omit<DraftFault, 'difference'> & { difference: string | null }>(sql, { id, problemId, most })
    .map((fault) => ({ ...fault, difference: JSON.parse(fault.difference ?? 'null') }));
}

/** Also stops any program that is running for these versions. `condition` is trusted SQL. */
export function deleteVersions(app: App, problemId: number, condition: string, ...parameters: number[]): void {
  const sql = `DELETE FROM test_case_versions WHERE added_in IS NULL AND ${condition} AND +problem_id = ? RETURNING id`;
  for (const id of app.db.column<number>(sql, ...parameters, problemId)) forgetJob(app, 'test-case', id);
}

export function deleteChecks(app: App, { id: draftId }: Draft): void {
  const sql = 'DELETE FROM draft_checks WHERE draft_id = ? RETURNING id';
  for (const id of app.db.column<number>(sql, draftId)) forgetJob(app, 'draft-check', id);
}

/** Closes a draft, and discards whatever is still in it. */
export function closeDraft(app: App, draft: Draft): void {
  const { db } = app;
  const { id, problemId } = draft;
  deleteChecks(app, draft);
  deleteVersions(app, problemId, 'in_draft');
  db.run('UPDATE test_cases SET leaving = 0 WHERE problem_id = ? AND leaving', problemId);
  db.run(
    'DELETE FROM test_cases AS t WHERE problem_id = ? AND NOT EXISTS (SELECT 1 FROM test_case_versions WHERE test_case_id = t.id)',
    problemId,
  );
  db.run('DELETE FROM drafts WHERE id = ?', id);
}
