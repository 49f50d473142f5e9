import type { App } from '../../base/app.ts';

const SUBMISSIONS_A_STEP = 200;

/** The ids of a problem's next submissions. If `most` is -1, all are returned. */
export function submissionsAfter({ db }: App, problemId: number, after: number, most: number): number[] {
  const sql = 'SELECT id FROM submissions WHERE problem_id = ? AND id > ? ORDER BY id LIMIT ?';
  return db.column<number>(sql, problemId, after, most);
}

/** A problem's submissions in short runs, each as its first and last id, for work that is done in slices. */
export function* idRanges(app: App, problemId: number, from = 0): Iterable<[number, number]> {
  for (let after = from; ; ) {
    const last = submissionsAfter(app, problemId, after, SUBMISSIONS_A_STEP).at(-1);
    if (last === undefined) return;
    yield [after + 1, last];
    after = last;
  }
}
