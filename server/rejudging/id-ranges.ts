import type { Judge } from '../judge.ts';

const SUBMISSIONS_A_STEP = 200;

/** A problem's submissions in short runs, each as its first and last id, for work that is done in slices. */
export function* idRanges({ db }: Judge, problemId: number): Iterable<[number, number]> {
  for (let after = 0; ; ) {
    const ids = db.column<number>(
      'SELECT id FROM submissions WHERE problem_id = ? AND id > ? ORDER BY id LIMIT ?',
      problemId,
      after,
      SUBMISSIONS_A_STEP,
    );
    const last = ids.at(-1);
    if (last === undefined) return;
    yield [after + 1, last];
    after = last;
  }
}
