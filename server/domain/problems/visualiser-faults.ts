import type { OutputResult } from '../../../common/jobs.ts';
import { programKey } from '../../../common/programs/program.ts';
import type { Finding } from '../../../common/verify/report.ts';
import type { App } from '../../base/app.ts';
import { revisionById } from './revisions.ts';

// A visualiser's failure on a contestant's output changes no result. It is recorded for staff alone.

export function recordVisualiserFaults(
  app: App,
  judging: { id: number; problemId: number; revisionId: number },
  results: Pick<OutputResult, 'testCaseId' | 'visualiserFault'>[],
): void {
  const { visualiser } = revisionById(app, judging.revisionId).rules;
  if (!visualiser) return;
  const sql = `INSERT INTO visualiser_faults (judging_id, test_case_id, problem_id, visualiser, message)
    VALUES (?, ?, ?, ?, ?)`;
  for (const { testCaseId, visualiserFault } of results)
    if (visualiserFault)
      app.db.run(sql, judging.id, testCaseId, judging.problemId, programKey(visualiser), visualiserFault);
}

/** The latest failure of a revision's visualiser on a contestant's output, as a list of one or none. */
export function latestVisualiserFault(app: App, problemId: number, revisionId: number): Finding[] {
  const { visualiser } = revisionById(app, revisionId).rules;
  if (!visualiser) return [];
  const sql = `SELECT submission_id AS submissionId, name, message FROM visualiser_faults f
    CROSS JOIN judgings j ON j.id = judging_id CROSS JOIN test_cases t ON t.id = test_case_id
    WHERE f.problem_id = ? AND visualiser = ? AND current ORDER BY judging_id DESC LIMIT 1`;
  return app.db
    .all<{ submissionId: number; name: string; message: string }>(sql, problemId, programKey(visualiser))
    .map(({ submissionId, name, message }) => ({
      place: visualiser.path,
      message: `Drawing failed for test case ${name} of submission ${submissionId}. ${message}`,
    }));
}

/** How the visualiser failed on a submission's outputs, by test case id. */
export function visualiserFaultsOf({ db }: App, submissionId: number): Map<number, string> {
  const sql = `SELECT test_case_id AS testCaseId, message FROM judgings j
    CROSS JOIN visualiser_faults ON judging_id = j.id WHERE submission_id = ? AND current`;
  const faults = db.all<{ testCaseId: number; message: string }>(sql, submissionId);
  return new Map(faults.map(({ testCaseId, message }) => [testCaseId, message]));
}
