import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr, checkbox, wholeNumber } from '../../base/fields.ts';
import { conflict } from '../../base/refusal.ts';
import { attemptRulesOf, giveBack, giveBackRunning } from '../contests/attempts.ts';
import { type Contest, type ContestProblem, problemIn, problemsOf } from '../contests/contests.ts';
import { poolsServing } from './personal-tests.ts';

export const DEFAULT_MINUTES = 6;
const MINUTES_RULE = 'Use a number of minutes from 0.01 to 10000.';

export const attemptFields = z.strictObject({
  timed: checkbox,
  minutes: blankOr(z.coerce.number(MINUTES_RULE).min(0.01, MINUTES_RULE).max(10_000, MINUTES_RULE)),
  mostAttempts: blankOr(wholeNumber(1, 10_000)),
  sampleFirst: checkbox,
  sameInput: checkbox.optional().describe('Allows further attempts where they would get the same input again.'),
});

export type Timing = Omit<z.output<typeof attemptFields>, 'timed'>;

export const hasFixedInput = (app: App, contest: Contest, problem: ContestProblem): boolean =>
  !contest.personalInputs || poolsServing(app, contest, problem).size === 0;

export function refuseTimedSharing(app: App, contest: Contest): void {
  for (const { id, slug, sameInputsAs } of problemsOf(app, contest)) {
    const pair = sameInputsAs ? [id, problemIn(app, contest, sameInputsAs).id] : [];
    if (pair.some((one) => attemptRulesOf(app, contest, one)))
      throw conflict(
        `${slug} cannot have the inputs of ${sameInputsAs} while either is timed, as each attempt has new ones.`,
      );
  }
}

export function setAttemptRules(
  app: App,
  contest: Contest,
  slug: string,
  fields: z.output<typeof attemptFields>,
): void {
  const problem = problemIn(app, contest, slug);
  const isFixed = hasFixedInput(app, contest, problem);
  const isOnce = isFixed && !fields.sameInput;
  const { timed, minutes = DEFAULT_MINUTES, mostAttempts = isOnce ? 1 : null, sampleFirst } = fields;
  if (timed && isOnce && mostAttempts !== 1) {
    const remedy = 'Allow one, agree to the same input, or use personal inputs and a problem with a generator recipe.';
    throw conflict(`A second attempt would get the same input again. ${remedy}`).at('mostAttempts');
  }
  app.db.transaction(() => {
    app.db.run('DELETE FROM attempt_rules WHERE contest_id = ? AND problem_id = ?', contest.id, problem.id);
    const row = [contest.id, problem.id, Math.ceil(minutes * 60), mostAttempts, Number(sampleFirst), Number(isFixed)];
    if (timed)
      app.db.run(
        `INSERT INTO attempt_rules (contest_id, problem_id, seconds, most_attempts, sample_first, for_fixed_input)
          VALUES (?, ?, ?, ?, ?, ?)`,
        ...row,
      );
    else giveBackRunning(app, contest.id, problem.id);
    refuseTimedSharing(app, contest);
  });
}

/** Returns the ids of those that were given back. */
export function giveBackAll(app: App, contest: Contest, ids: number[]): number[] {
  return app.db.transaction(() => {
    const own = ids.filter((id) =>
      app.db.exists('SELECT 1 FROM attempts WHERE id = ? AND contest_id = ? AND NOT given_back', id, contest.id),
    );
    for (const id of own) giveBack(app, id);
    return own;
  });
}
