import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { giveBack, giveBackRunning } from '../contests/attempts.ts';
import { type Contest, problemIn } from '../contests/contests.ts';
import { publish } from '../events.ts';
import { revisionById } from '../problems/revisions.ts';
import { personalTestCases } from './personal-tests.ts';

export const DEFAULT_MINUTES = 6;
const MINUTES_RULE = 'Use a number of minutes from 0.01 to 10000.';

export const attemptFields = z.strictObject({
  timed: checkbox,
  minutes: blankOr(z.coerce.number(MINUTES_RULE).min(0.01, MINUTES_RULE).max(10_000, MINUTES_RULE)),
  mostAttempts: blankOr(wholeNumber(1, 10_000)),
  sampleFirst: checkbox,
});

export function setAttemptRules(
  app: App,
  contest: Contest,
  slug: string,
  fields: z.output<typeof attemptFields>,
): void {
  const { timed, minutes = DEFAULT_MINUTES, mostAttempts = null, sampleFirst } = fields;
  const problem = problemIn(app, contest, slug);
  if (timed && (!contest.personalInputs || personalTestCases(revisionById(app, problem.revisionId)).length === 0)) {
    throw conflict('Timed attempts need personal inputs, and a problem with a generator recipe.');
  }
  app.db.transaction(() => {
    app.db.run('DELETE FROM attempt_rules WHERE contest_id = ? AND problem_id = ?', contest.id, problem.id);
    const row = [contest.id, problem.id, Math.ceil(minutes * 60), mostAttempts, Number(sampleFirst)];
    if (timed)
      app.db.run(
        'INSERT INTO attempt_rules (contest_id, problem_id, seconds, most_attempts, sample_first) VALUES (?, ?, ?, ?, ?)',
        ...row,
      );
    else giveBackRunning(app, contest.id, problem.id);
    publish(app, 'contest', { contestId: contest.id });
  });
}

/** Returns how many were given back. */
export function giveBackAll(app: App, contest: Contest, ids: number[]): number {
  return app.db.transaction(() => {
    const own = ids.filter((id) =>
      app.db.exists('SELECT 1 FROM attempts WHERE id = ? AND contest_id = ? AND NOT given_back', id, contest.id),
    );
    for (const id of own) giveBack(app, id);
    return own.length;
  });
}
