import { z } from 'zod';
import { type Judge, publish } from '../../base/judge.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/parse.ts';
import { conflict } from '../../base/refusal.ts';
import { giveBack, giveBackRunning } from '../contests/attempts.ts';
import { type Contest, problemIn } from '../contests/contests.ts';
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
  judge: Judge,
  contest: Contest,
  slug: string,
  fields: z.output<typeof attemptFields>,
): void {
  const { timed, minutes = DEFAULT_MINUTES, mostAttempts = null, sampleFirst } = fields;
  const problem = problemIn(judge, contest, slug);
  if (timed && (!contest.personalInputs || personalTestCases(revisionById(judge, problem.revisionId)).length === 0)) {
    throw conflict('Timed attempts need personal inputs, and a problem with a generator recipe.');
  }
  judge.db.transaction(() => {
    judge.db.run('DELETE FROM attempt_rules WHERE contest_id = ? AND problem_id = ?', contest.id, problem.id);
    const row = [contest.id, problem.id, Math.ceil(minutes * 60), mostAttempts, Number(sampleFirst)];
    if (timed)
      judge.db.run(
        'INSERT INTO attempt_rules (contest_id, problem_id, seconds, most_attempts, sample_first) VALUES (?, ?, ?, ?, ?)',
        ...row,
      );
    else giveBackRunning(judge, contest.id, problem.id);
    publish(judge, 'contest', { contestId: contest.id });
  });
}

/** Returns how many were given back. */
export function giveBackAll(judge: Judge, contest: Contest, ids: number[]): number {
  return judge.db.transaction(() => {
    const own = ids.filter((id) =>
      judge.db.exists('SELECT 1 FROM attempts WHERE id = ? AND contest_id = ? AND NOT given_back', id, contest.id),
    );
    for (const id of own) giveBack(judge, id);
    return own.length;
  });
}
