import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { refuseDuringRejudge } from '../judging/rejudges.ts';
import type { Problem } from '../problems/problems.ts';

/** For a problem that was imported by mistake. One that anybody has sent an output to is kept for good. */
export function deleteProblem(app: App, { id }: Problem): void {
  const { db } = app;
  db.transaction(() => {
    refuseDuringRejudge(app, id);
    if (db.exists('SELECT 1 FROM submissions WHERE problem_id = ?', id)) {
      throw conflict('This problem has submissions, so it is kept. Take it out of its contests instead.');
    }
    if (db.exists('SELECT 1 FROM contest_problems WHERE problem_id = ?', id)) {
      throw conflict('This problem is in a contest. Take it out of there first.');
    }
    db.connection.pragma('defer_foreign_keys = ON');
    const drafts = "kind = 'test-case' AND subject_id IN (SELECT id FROM test_case_versions WHERE problem_id = @id)";
    const checkups = "kind = 'checkup' AND subject_id IN (SELECT id FROM checkups WHERE problem_id = @id)";
    const verification = "kind = 'verification' AND subject_id = @id";
    db.run(`DELETE FROM jobs WHERE (${drafts}) OR (${checkups}) OR (${verification})`, { id });
    for (const table of ['checkups', 'verifications', 'rejudges', 'test_case_versions', 'test_cases', 'revisions']) {
      db.run(`DELETE FROM ${table} WHERE problem_id = ?`, id);
    }
    db.run('DELETE FROM problems WHERE id = ?', id);
  });
}
