// Applying makes a rejudge's judgings the current ones. Those that change a result switch with their contestant's other
// effects. The rest may be very many, and follow a few at a time.

import type { App } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import { publish } from '../events.ts';
import { submissionsAfter } from '../judging/id-ranges.ts';
import { whoseSubmission } from '../judging/judgings.ts';
import type { Rejudge } from '../judging/rejudges.ts';
import { forgetJob } from '../owed-jobs.ts';
import { untilReleased } from '../standings/holds.ts';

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

/** One that has been judged afresh since it was applied is left alone. */
const STILL_TO_SWITCH = `SELECT s.id FROM json_each(@ids) listed CROSS JOIN submissions s ON s.id = listed.value
  CROSS JOIN judgings old ON old.submission_id = s.id AND old.current
  WHERE s.problem_id = @problemId AND +s.contest_id IN (SELECT value FROM json_each(@contests)) AND old.revision_id <> @revisionId
    AND EXISTS (SELECT 1 FROM judgings WHERE rejudge_id = @id AND submission_id = s.id)`;

const RANKED_BY = (result: string): string =>
  `(${['verdict', 'score', 'value', 'final_value', 'final_score', 'text_digest'].map((name) => `${result}.${name}`)})`;

const DIFFERING = `SELECT DISTINCT fresh.submission_id FROM judgings fresh
  CROSS JOIN results new ON new.judging_id = fresh.id
  CROSS JOIN judgings standing ON standing.submission_id = fresh.submission_id AND standing.current
  LEFT JOIN results old ON old.judging_id = standing.id AND old.test_case_id = new.test_case_id
  WHERE fresh.rejudge_id = @id AND fresh.submission_id ${LISTED} AND ${RANKED_BY('old')} IS NOT ${RANKED_BY('new')}`;

const toSwitch = ({ db }: App, one: Switch, submissionIds: number[]): string =>
  JSON.stringify(db.column(STILL_TO_SWITCH, { ...one, ids: JSON.stringify(submissionIds) }));

function switchOver({ db }: App, id: number, ids: string): void {
  db.run(`UPDATE judgings SET current = 0 WHERE current AND submission_id ${LISTED}`, { ids });
  db.run(`UPDATE judgings SET current = 1 WHERE rejudge_id = @id AND submission_id ${LISTED}`, { id, ids });
}

/** Those of a rejudge's judgings that have not come to count: all, or those of some submissions. */
export function deleteUnusedJudgings(app: App, id: number, submissionIds?: number[]): void {
  const unused = `FROM judgings WHERE rejudge_id = @id AND NOT current${submissionIds ? ` AND submission_id ${LISTED}` : ''}`;
  const given = { id, ids: JSON.stringify(submissionIds ?? []) };
  for (const judgingId of app.db.column<number>(`SELECT id ${unused} AND verdict IS NULL`, given))
    forgetJob(app, 'judging', judgingId);
  app.db.run(`DELETE FROM results WHERE judging_id IN (SELECT id ${unused})`, given);
  app.db.run(`DELETE ${unused}`, given);
}

/** Returns whether more is left. Call it in a transaction. */
function switchSome(app: App, problemId: number): boolean {
  const { db } = app;
  const one = db.get<Switch>(`${SWITCHES} WHERE problem_id = ?`, problemId);
  if (!one) return false;
  const next = submissionsAfter(app, problemId, one.doneUpTo, SWITCHED_AT_ONCE);
  const ids = toSwitch(app, one, next);
  // Such as which wrong outputs are the same text.
  for (const submissionId of db.column<number>(DIFFERING, { id: one.id, ids }))
    publish(app, 'submission', whoseSubmission(app, submissionId));
  switchOver(app, one.id, ids);
  deleteUnusedJudgings(app, one.id, next);
  const isDone = next.length < SWITCHED_AT_ONCE;
  if (isDone) db.run('DELETE FROM switches WHERE rejudge_id = ?', one.id);
  else db.run('UPDATE switches SET done_up_to = ? WHERE rejudge_id = ?', next.at(-1) as number, one.id);
  return !isDone;
}

/** Those go first, so that a changed result comes with its notice. */
const contestsOwedEffects = ({ db }: App, problemId: number): number[] =>
  db.column('SELECT DISTINCT contest_id FROM owed_effects WHERE problem_id = ?', problemId);

async function switchTheRest(app: App, problemId: number): Promise<void> {
  for (const contestId of contestsOwedEffects(app, problemId)) await untilReleased(app, contestId);
  await inSteps(app, 'Finishing a rejudge', () => switchSome(app, problemId));
  publish(app, 'applied');
}

/** Ahead of their turn. */
export function switchThese(app: App, problemId: number, submissionIds: number[]): void {
  const one = app.db.get<Switch>(`${SWITCHES} WHERE problem_id = ?`, problemId);
  if (one) switchOver(app, one.id, toSwitch(app, one, [...new Set(submissionIds)]));
}

/** Call it in the transaction that applies the rejudge, and `goOnSwitching` after its effects. */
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

export function goOnSwitching(app: App, problemId: number): void {
  if (contestsOwedEffects(app, problemId).length > 0 || switchSome(app, problemId))
    app.db.afterCommit(() => void switchTheRest(app, problemId));
}

/** Until it is done, the problem gets no other revision. */
export const isBeingApplied = (app: App, problemId: number): boolean =>
  app.db.exists(`${SWITCHES} WHERE problem_id = ?`, problemId) || contestsOwedEffects(app, problemId).length > 0;

/** For those that a stop cut short. */
export function resumeSwitching(app: App): void {
  for (const { problemId } of app.db.all<Switch>(SWITCHES)) void switchTheRest(app, problemId);
}
