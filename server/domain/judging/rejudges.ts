import type { App } from '../../base/app.ts';
import { enqueueJob } from '../owed-jobs.ts';
import { submissionsAfter } from './id-ranges.ts';

/** Judgings are made a batch at a time, so that starting a rejudge of any size takes no time. */
const BATCH = 200;

/** The judging of a problem's submissions by its draft's revision. */
export interface Rejudge {
  id: number;
  problemId: number;
  revisionId: number;
  affectsVerdicts: 0 | 1;
  queuedUpTo: number;
  waitsUpTo: number;
}

export function openRejudge({ db }: App, problemId: number): Rejudge | undefined {
  const sql = `SELECT id, problem_id AS problemId, revision_id AS revisionId, affects_verdicts AS affectsVerdicts,
    queued_up_to AS queuedUpTo, waits_up_to AS waitsUpTo
    FROM rejudges WHERE problem_id = ? AND state IN ('preparing', 'failed', 'judging')`;
  return db.get<Rejudge>(sql, problemId);
}

export const hasSubmissions = ({ db }: App, problemId: number): boolean =>
  db.exists('SELECT 1 FROM submissions WHERE problem_id = ?', problemId);

function hasPendingUpTo({ db }: App, rejudge: Rejudge, submissionId: number): boolean {
  const sql = 'SELECT 1 FROM judgings WHERE rejudge_id = ? AND verdict IS NULL AND submission_id <= ?';
  return db.exists(sql, rejudge.id, submissionId);
}

/** Gives the next submissions their judging in the rejudge, behind live uploads. A `most` of -1 takes them all. */
export function queueJudgings(app: App, rejudge: Rejudge, most: number): void {
  const { db } = app;
  const submissionIds = submissionsAfter(app, rejudge.problemId, rejudge.queuedUpTo, most);
  for (const submissionId of submissionIds) {
    const sql = 'INSERT INTO judgings (submission_id, revision_id, rejudge_id, current) VALUES (?, ?, ?, 0)';
    enqueueJob(app, 'judging', db.insert(sql, submissionId, rejudge.revisionId, rejudge.id), 'background');
  }
  const last = submissionIds.at(-1);
  if (last) db.run('UPDATE rejudges SET queued_up_to = ? WHERE id = ?', last, rejudge.id);
}

/** Queues another batch once the last is nearly done. Uploads that arrive during a rejudge join it this way too. */
export function feedRejudge(app: App, problemId: number): void {
  const rejudge = openRejudge(app, problemId);
  if (!rejudge?.affectsVerdicts) return;
  const oldest = firstUnjudged(app, rejudge);
  const lastOfBatch = 'SELECT id FROM submissions WHERE problem_id = ? AND id >= ? ORDER BY id LIMIT 1 OFFSET ?';
  if ((app.db.number(lastOfBatch, problemId, oldest, BATCH) || Number.POSITIVE_INFINITY) > rejudge.queuedUpTo)
    queueJudgings(app, rejudge, BATCH);
}

/** A rejudge must not wait for submissions that have been deleted. */
export function forgetDeletedSubmissions(app: App, problemId: number): void {
  const rejudge = openRejudge(app, problemId);
  if (!rejudge) return;
  const lastId = app.db.number('SELECT max(id) FROM submissions WHERE problem_id = ?', problemId);
  app.db.run('UPDATE rejudges SET waits_up_to = min(waits_up_to, ?) WHERE id = ?', lastId, rejudge.id);
  feedRejudge(app, problemId);
}

export function isReadyToApply(app: App, rejudge: Rejudge): boolean {
  const { affectsVerdicts, queuedUpTo, waitsUpTo } = rejudge;
  return !affectsVerdicts || (queuedUpTo >= waitsUpTo && !hasPendingUpTo(app, rejudge, waitsUpTo));
}

/** The first submission that the rejudge has still to judge, or else the next to arrive. */
function firstUnjudged({ db }: App, { id, problemId, affectsVerdicts, queuedUpTo }: Rejudge): number {
  if (!affectsVerdicts) return db.number('SELECT max(id) FROM submissions WHERE problem_id = ?', problemId) + 1;
  const sql = 'SELECT min(submission_id) FROM judgings WHERE rejudge_id = ? AND verdict IS NULL';
  return db.number(sql, id) || queuedUpTo + 1;
}

/** The first submission whose verdict, by the old rules or the new, is still to come. */
export function firstUnsettled(app: App, rejudge: Rejudge): number {
  const sql = `SELECT min(submission_id) FROM judgings INDEXED BY current_judgings_by_verdict
    CROSS JOIN submissions s ON s.id = submission_id WHERE current AND verdict IS NULL AND problem_id = ?`;
  return Math.min(firstUnjudged(app, rejudge), app.db.number(sql, rejudge.problemId) || Number.POSITIVE_INFINITY);
}

/** Whether some submission has a verdict by the old rules, and none yet by the new. */
export function lagsBehind(app: App, rejudge: Rejudge): boolean {
  const sql = `SELECT 1 FROM submissions s CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
    WHERE s.problem_id = ? AND s.id >= ? AND j.verdict IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM judgings WHERE rejudge_id = ? AND submission_id = s.id AND verdict IS NOT NULL)`;
  return app.db.exists(sql, rejudge.problemId, firstUnjudged(app, rejudge), rejudge.id);
}
