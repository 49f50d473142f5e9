import type { App } from '../../base/app.ts';

const SUBMISSIONS_A_STEP = 200;
const OUTPUTS_A_STEP = 2000;

/** The ids of a problem's next submissions. If `most` is -1, all are returned. */
export function submissionsAfter({ db }: App, problemId: number, after: number, most: number): number[] {
  const sql = 'SELECT id FROM submissions WHERE problem_id = ? AND id > ? ORDER BY id LIMIT ?';
  return db.column<number>(sql, problemId, after, most);
}

/** The first of these submissions, as many as one short step can deal with. Each may have thousands of outputs. */
export function oneStepOf({ db }: App, submissionIds: number[]): number[] {
  const sql = 'SELECT submission_id FROM json_each(?) CROSS JOIN outputs ON submission_id = value LIMIT 1 OFFSET ?';
  const last = db.number(sql, JSON.stringify(submissionIds), OUTPUTS_A_STEP - 1);
  return last ? submissionIds.slice(0, submissionIds.indexOf(last) + 1) : submissionIds;
}

/** A problem's submissions in short runs, each as its first and last id, for work that is done in slices. */
export function* idRanges(app: App, problemId: number, from = 0): Iterable<[number, number]> {
  for (let after = from; ; ) {
    const last = oneStepOf(app, submissionsAfter(app, problemId, after, SUBMISSIONS_A_STEP)).at(-1);
    if (last === undefined) return;
    yield [after + 1, last];
    after = last;
  }
}
