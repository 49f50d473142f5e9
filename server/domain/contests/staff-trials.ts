// Staff can read answers, so what they upload is only a trial. It must not turn into marks once they leave the staff.

import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import { enter, isTrialEntrant } from './contestants.ts';
import type { Contest } from './contests.ts';

/** Hides the entry of somebody who joins the staff. */
export function beginTrial(app: App, contestantId: number): void {
  const sql = `UPDATE contestants SET hidden_as_staff = hidden_as_staff OR NOT hidden, hidden = 1,
    trial_from = coalesce(trial_from, ?) WHERE id = ?`;
  // An upload in this very millisecond came before the trial.
  app.db.run(sql, app.clock() + 1, contestantId);
}

const TRIALS = `SELECT s.id FROM contestants c CROSS JOIN submissions s ON contestant_id = c.id
  WHERE c.id = ? AND submitted_at >= trial_from`;

/** Gives somebody who leaves the staff their entry back, with their trials set aside. One made as a trial stays hidden. */
export function endTrial({ db }: App, contestantId: number): void {
  db.run(`INSERT OR IGNORE INTO set_aside SELECT id, 'It was sent while on the staff.' FROM (${TRIALS})`, contestantId);
  db.run(`DELETE FROM chosen WHERE submission_id IN (${TRIALS})`, contestantId);
  db.run(
    `UPDATE contestants SET hidden = hidden AND NOT hidden_as_staff, hidden_as_staff = 0,
      trial_from = iif(trial_from = 0, 0, NULL) WHERE id = ?`,
    contestantId,
  );
}

/** Enters an account on staff's behalf. Somebody who has left the staff becomes a contestant like any other. */
export function enrol(app: App, contest: Contest, user: User): number {
  const contestantId = enter(app, contest, user);
  const sql = 'UPDATE contestants SET hidden = 0, trial_from = NULL WHERE id = ? AND trial_from = 0';
  if (!isTrialEntrant(app, contest, user)) app.db.run(sql, contestantId);
  return contestantId;
}
