import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { oweJob } from '../owed-jobs.ts';
import { submissionsAfter } from './id-ranges.ts';

/** Judgings are made a batch at a time, so that starting a rejudge of any size takes no time. */
const BATCH = 200;

export interface Rejudge {
  id: number;
  problemId: number;
  revisionId: number;
  state: 'preparing' | 'failed' | 'judging';
  affectsVerdicts: 0 | 1;
  queuedUpTo: number;
  waitsUpTo: number;
}

export function openRejudge({ db }: App, problemId: number): Rejudge | undefined {
  const sql = `SELECT id, problem_id AS problemId, revision_id AS revisionId, state, affects_verdicts AS affectsVerdicts,
    queued_up_to AS queuedUpTo, waits_up_to AS waitsUpTo
    FROM rejudges WHERE problem_id = ? AND state IN ('preparing', 'failed', 'judging')`;
  return db.get<Rejudge>(sql, problemId);
}

/** A rejudge's preview holds only while the problem stays as it was. */
export function refuseDuringRejudge(app: App, problemId: number): void {
  if (openRejudge(app, problemId)) throw conflict('This problem has a rejudge under way. Apply or cancel it first.');
}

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
    oweJob(app, 'judging', db.insert(sql, submissionId, rejudge.revisionId, rejudge.id), 'background');
  }
  db.run('UPDATE rejudges SET queued_up_to = ? WHERE id = ?', submissionIds.at(-1) ?? rejudge.queuedUpTo, rejudge.id);
}

/** Queues another batch once the last is done. Uploads that arrive during a rejudge join it this way too. */
export function feedRejudge(app: App, problemId: number): void {
  const rejudge = openRejudge(app, problemId);
  if (rejudge?.state === 'judging' && !hasPendingUpTo(app, rejudge, rejudge.queuedUpTo))
    queueJudgings(app, rejudge, BATCH);
}

export function isReadyToApply(app: App, rejudge: Rejudge): boolean {
  const { state, queuedUpTo, waitsUpTo } = rejudge;
  return state === 'judging' && queuedUpTo >= waitsUpTo && !hasPendingUpTo(app, rejudge, waitsUpTo);
}
