import type { App } from '../../base/app.ts';
import { type Contestant, dropEntry } from '../contests/contestants.ts';
import { forgetDeletedSubmissions } from '../judging/rejudges.ts';
import { forgetJobsOfJudgings } from '../owed-jobs.ts';

export function deleteSubmissions(app: App, submissionIds: number[]): void {
  const { db } = app;
  const ids = JSON.stringify(submissionIds);
  const listed = 'IN (SELECT value FROM json_each(?))';
  const problemIds = db.column<number>(`SELECT DISTINCT problem_id FROM submissions WHERE id ${listed}`, ids);
  const judgings = `FROM judgings WHERE submission_id ${listed}`;
  forgetJobsOfJudgings(app, judgings, ids);
  db.run(`DELETE FROM results WHERE judging_id IN (SELECT id ${judgings})`, ids);
  for (const table of ['judgings', 'copies', 'fingerprints', 'set_aside', 'chosen', 'outputs'])
    db.run(`DELETE FROM ${table} WHERE submission_id ${listed}`, ids);
  db.run(`DELETE FROM submissions WHERE id ${listed}`, ids);
  for (const problemId of problemIds) forgetDeletedSubmissions(app, problemId);
}

/** Deletes a contestant with all of its rows. Its files go at the next clearing of unused files. */
export function deleteContestant(app: App, id: number): void {
  const { db } = app;
  deleteSubmissions(app, db.column('SELECT id FROM submissions WHERE contestant_id = ?', id));
  dropEntry(app, id);
}

export function countSubmissionsOf({ db }: App, { id }: Contestant): number {
  return db.number('SELECT count(*) FROM submissions WHERE contestant_id = ?', id);
}

/** The members' accounts stay. */
export function removeContestant(app: App, { id }: Contestant): void {
  app.db.transaction(() => deleteContestant(app, id));
}
