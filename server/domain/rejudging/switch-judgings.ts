// Applying makes a rejudge's judgings the current ones. Those that change a result switch with their contestant's other
// effects. The rest may be very many, and follow a few at a time.

import type { App } from '../../base/app.ts';
import { oneStepOf, submissionsAfter } from '../judging/id-ranges.ts';
import type { Rejudge } from '../judging/rejudges.ts';
import { forgetDrawings, forgetJobsOfJudgings } from '../owed-jobs.ts';

const SWITCHED_AT_ONCE = 100;
const LISTED = 'IN (SELECT value FROM json_each(@ids))';

interface Switch {
  id: number;
  problemId: number;
  revisionId: number;
  contests: string;
  doneUpTo: number;
}

const SWITCHES = `SELECT id, problem_id AS problemId, revision_id AS revisionId, contests, done_up_to AS doneUpTo
  FROM switches CROSS JOIN rejudges ON id = rejudge_id`;

/** A submission that has been judged afresh since the rejudge was applied is left alone. */
const STILL_TO_SWITCH = `SELECT s.id FROM json_each(@ids) listed CROSS JOIN submissions s ON s.id = listed.value
  CROSS JOIN judgings old ON old.submission_id = s.id AND old.current
  WHERE s.problem_id = @problemId AND +s.contest_id IN (SELECT value FROM json_each(@contests)) AND old.revision_id <> @revisionId
    AND EXISTS (SELECT 1 FROM judgings WHERE rejudge_id = @id AND submission_id = s.id)`;

const toSwitch = ({ db }: App, one: Switch, submissionIds: number[]): string =>
  JSON.stringify(db.column(STILL_TO_SWITCH, { ...one, ids: JSON.stringify(submissionIds) }));

function switchOver(app: App, id: number, ids: string): void {
  const { db } = app;
  // A replaced judging's job might wait for ever, as for an isolated worker that is gone.
  forgetJobsOfJudgings(app, `FROM judgings WHERE current AND submission_id ${LISTED}`, { ids });
  forgetDrawings(app, `current AND submission_id ${LISTED}`, { ids });
  db.run(`UPDATE judgings SET current = 0 WHERE current AND submission_id ${LISTED}`, { ids });
  db.run(`UPDATE judgings SET current = 1 WHERE rejudge_id = @id AND submission_id ${LISTED}`, { id, ids });
}

/** Deletes a rejudge's judgings that never became current: all, or those of some submissions. */
export function deleteUnusedJudgings(app: App, id: number, submissionIds?: number[]): void {
  const unused = `FROM judgings WHERE rejudge_id = @id AND NOT current${submissionIds ? ` AND submission_id ${LISTED}` : ''}`;
  const given = { id, ids: JSON.stringify(submissionIds ?? []) };
  forgetJobsOfJudgings(app, unused, given);
  app.db.run(`DELETE FROM results WHERE judging_id IN (SELECT id ${unused})`, given);
  app.db.run(`DELETE ${unused}`, given);
}

function switchNextBatch(app: App, one: Switch): void {
  const { db } = app;
  const listed = submissionsAfter(app, one.problemId, one.doneUpTo, SWITCHED_AT_ONCE);
  const next = oneStepOf(app, listed);
  switchOver(app, one.id, toSwitch(app, one, next));
  deleteUnusedJudgings(app, one.id, next);
  const isLast = listed.length < SWITCHED_AT_ONCE && next.length === listed.length;
  if (isLast) db.run('DELETE FROM switches WHERE rejudge_id = ?', one.id);
  else db.run('UPDATE switches SET done_up_to = ? WHERE rejudge_id = ?', next.at(-1) as number, one.id);
}

/** Takes a step in the switch that is least far on, if there is one, and returns its problem's id. Call it in a transaction. */
export function switchSome(app: App): number | null {
  const one = app.db.get<Switch>(`${SWITCHES} ORDER BY done_up_to`);
  if (one) switchNextBatch(app, one);
  return one?.problemId ?? null;
}

const owesEffects = ({ db }: App, problemId: number): boolean =>
  db.exists('SELECT 1 FROM owed_effects WHERE problem_id = ?', problemId);

/** Switches these submissions' judgings now, ahead of their turn. */
export function switchThese(app: App, problemId: number, submissionIds: number[]): void {
  const one = app.db.get<Switch>(`${SWITCHES} WHERE problem_id = ?`, problemId);
  if (one) switchOver(app, one.id, toSwitch(app, one, [...new Set(submissionIds)]));
}

/** Call it in the transaction that applies the rejudge, and `switchFirstBatch` after its effects. */
export function beginSwitching(app: App, { id, problemId }: Rejudge, contestIds: number[]): void {
  const { db } = app;
  const pending = db.column<number>(
    `SELECT submission_id FROM judgings WHERE rejudge_id = ? AND verdict IS NULL
      UNION SELECT submission_id FROM judgings WHERE current AND verdict IS NULL`,
    id,
  );
  db.run('INSERT INTO switches (rejudge_id, contests) VALUES (?, ?)', id, JSON.stringify(contestIds));
  switchThese(app, problemId, pending);
}

/** A small rejudge is then done within its own transaction. Effects go first, so that a changed result comes with its notice. */
export function switchFirstBatch(app: App, problemId: number): void {
  const one = app.db.get<Switch>(`${SWITCHES} WHERE problem_id = ?`, problemId);
  if (one && !owesEffects(app, problemId)) switchNextBatch(app, one);
}

/** While a draft is being applied, the problem gets no other revision. */
export const isBeingApplied = (app: App, problemId: number): boolean =>
  app.db.exists(`${SWITCHES} WHERE problem_id = ?`, problemId) || owesEffects(app, problemId);
