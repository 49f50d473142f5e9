import type { App } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import type { Contest } from '../contests/contests.ts';
import { cancelUnwantedInputs } from '../contests/spare-inputs.ts';
import { oneStepOf } from '../judging/id-ranges.ts';
import { deleteContestant, deleteSubmissions } from './remove-contestant.ts';

const ROWS_AT_ONCE = 200;

export interface Belongings {
  contestants: number;
  submissions: number;
  messages: number;
}

export function belongingsOf({ db }: App, { id }: Contest): Belongings {
  const rowsOf = (table: string): number => db.number(`SELECT count(*) FROM ${table} WHERE contest_id = ?`, id);
  return {
    contestants: rowsOf('contestants'),
    submissions: rowsOf('submissions'),
    messages: rowsOf('messages') + rowsOf('questions'),
  };
}

/** The contest is hidden at once, and gone when the promise resolves. Accounts and problems stay. */
export function deleteContest(app: App, { id }: Contest): Promise<void> {
  const { db } = app;
  db.transaction(() => {
    // No short name has a tilde, so this frees the contest's own name.
    db.run("UPDATE contests SET deleted = 1, slug = '~' || id, personal_inputs = 0 WHERE id = ?", id);
    for (const table of ['contest_problems', 'former_pins', 'attempt_rules', 'staff', 'group_codes', 'lms_courses'])
      db.run(`DELETE FROM ${table} WHERE contest_id = ?`, id);
    cancelUnwantedInputs(app, id);
    db.run('UPDATE questions SET answered = 1 WHERE contest_id = ? AND NOT answered', id);
  });
  return clearAway(app, id);
}

/** Finishes the deletions that a stop interrupted. */
export function finishDeletions(app: App): void {
  for (const id of app.db.column<number>('SELECT id FROM contests WHERE deleted')) void clearAway(app, id);
}

/** Returns whether anything is left. */
function clearSome(app: App, contestId: number): boolean {
  const { db } = app;
  const some = (table: string): number[] =>
    db.column(`SELECT id FROM ${table} WHERE contest_id = ? LIMIT ?`, contestId, ROWS_AT_ONCE);
  const submissionIds = oneStepOf(app, some('submissions'));
  if (submissionIds.length > 0) {
    deleteSubmissions(app, submissionIds);
    return true;
  }
  const contestantIds = some('contestants');
  for (const id of contestantIds) deleteContestant(app, id);
  if (contestantIds.length > 0) return true;
  for (const table of ['personal_inputs', 'messages', 'questions', 'saved_code']) {
    const ids = some(table);
    if (db.run(`DELETE FROM ${table} WHERE id IN (SELECT value FROM json_each(?))`, JSON.stringify(ids))) return true;
  }
  const fed = `SELECT position FROM feeds CROSS JOIN feed_events ON feed_id = id WHERE contest_id = ? LIMIT ${10 * ROWS_AT_ONCE}`;
  if (db.run(`DELETE FROM feed_events WHERE position IN (${fed})`, contestId)) return true;
  db.run('DELETE FROM feeds WHERE contest_id = ?', contestId);
  db.run('DELETE FROM messages_read WHERE contest_id = ?', contestId);
  db.run('DELETE FROM contests WHERE id = ?', contestId);
  return false;
}

const clearAway = (app: App, contestId: number): Promise<void> =>
  inSteps(app, 'Clearing away a deleted contest', () => clearSome(app, contestId));
