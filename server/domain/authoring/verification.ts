import type { VerifyReport } from '../../../common/verify/report.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { enqueueJob, forgetJob } from '../owed-jobs.ts';
import { verifyTask } from '../packages/verify-task.ts';
import { retryCheckup } from '../problems/checkups.ts';
import { type Problem, problemById } from '../problems/problems.ts';
import { latestVisualiserFault } from '../problems/visualiser-faults.ts';
import { contentOf, unfinishedTests } from './problem-content.ts';

export interface Verification {
  /** The problem has changed since this verification. */
  outdated: boolean;
  report: VerifyReport | null;
  failure: string | null;
}

export function startVerification(app: App, { id, revisionId }: Problem): void {
  app.db.transaction(() => {
    app.db.run('INSERT OR REPLACE INTO verifications (problem_id, revision_id) VALUES (?, ?)', id, revisionId);
    retryCheckup(app, id, revisionId);
    forgetJob(app, 'verification', id);
    enqueueJob(app, 'verification', id, 'prepare');
  });
}

export function verificationOf(app: App, { id, revisionId }: Problem): Verification | null {
  const sql = 'SELECT revision_id AS revisionId, report, failure FROM verifications WHERE problem_id = ?';
  const row = app.db.get<{ revisionId: number; report: string | null; failure: string | null }>(sql, id);
  if (!row) return null;
  const report: VerifyReport | null = JSON.parse(row.report ?? 'null');
  // A visualiser may draw every right output, and still have failed on a contestant's.
  report?.faults.push(...latestVisualiserFault(app, id, row.revisionId));
  return {
    outdated: row.revisionId !== revisionId,
    report,
    failure: row.failure,
  };
}

export const verifyProblem: JobKind = {
  task(app, problemId) {
    const content = contentOf(app, problemById(app, problemId));
    // Failed test cases are not in the test set, but the report must explain them.
    const unfinished = unfinishedTests(app, problemId);
    const live = content.testCases.filter(({ name }) => !unfinished.some((test) => test.name === name));
    return verifyTask({ ...content, testCases: [...live, ...unfinished] });
  },

  finish({ db }, problemId, outcome) {
    const report = outcome.kind === 'verified' ? JSON.stringify(outcome.report) : null;
    const failure = outcome.kind === 'rejected' ? outcome.message : null;
    db.run('UPDATE verifications SET report = ?, failure = ? WHERE problem_id = ?', report, failure, problemId);
  },
};
