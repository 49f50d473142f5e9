import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { hasSubmissions } from '../judging/rejudges.ts';
import { forgetJob } from '../owed-jobs.ts';
import type { Problem } from '../problems/problems.ts';
import { openDraft } from '../rejudging/drafts.ts';
import { discardDraft } from '../rejudging/seal-draft.ts';

/** Deletes a problem that was imported by mistake. A problem with submissions is never deleted. */
export function deleteProblem(app: App, { id }: Problem): void {
  const { db } = app;
  db.transaction(() => {
    if (hasSubmissions(app, id)) {
      throw conflict('This problem has submissions, so it cannot be deleted. Take it out of its contests instead.');
    }
    if (db.exists('SELECT 1 FROM contest_problems WHERE problem_id = ?', id)) {
      throw conflict('This problem is in a contest. Take it out of there first.');
    }
    const draft = openDraft(app, id);
    if (draft) discardDraft(app, draft);
    db.connection.pragma('defer_foreign_keys = ON');
    forgetJob(app, 'verification', id);
    for (const checkupId of db.column<number>('SELECT id FROM checkups WHERE problem_id = ?', id))
      forgetJob(app, 'checkup', checkupId);
    for (const runId of db.column<number>('SELECT id FROM trial_runs WHERE problem_id = ?', id))
      forgetJob(app, 'trial-run', runId);
    for (const table of [
      'trial_runs',
      'former_pins',
      'saved_code',
      'opened_hints',
      'checkups',
      'verifications',
      'rejudges',
      'test_case_versions',
      'test_cases',
      'revisions',
    ]) {
      db.run(`DELETE FROM ${table} WHERE problem_id = ?`, id);
    }
    db.run('DELETE FROM problems WHERE id = ?', id);
  });
}
