import type { Judge } from '../../base/judge.ts';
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

export function openRejudge({ db }: Judge, problemId: number): Rejudge | undefined {
  const sql = `SELECT id, problem_id AS problemId, revision_id AS revisionId, state, affects_verdicts AS affectsVerdicts,
    queued_up_to AS queuedUpTo, waits_up_to AS waitsUpTo
    FROM rejudges WHERE problem_id = ? AND state IN ('preparing', 'failed', 'judging')`;
  return db.get<Rejudge>(sql, problemId);
}

/** A rejudge's preview holds only while the problem stays as it was. */
export function refuseDuringRejudge(judge: Judge, problemId: number): void {
  if (openRejudge(judge, problemId)) throw conflict('This problem has a rejudge under way. Apply or cancel it first.');
}

function hasPendingUpTo({ db }: Judge, rejudge: Rejudge, submissionId: number): boolean {
  const sql = 'SELECT 1 FROM judgings WHERE rejudge_id = ? AND verdict IS NULL AND submission_id <= ?';
  return db.exists(sql, rejudge.id, submissionId);
}

/** Gives the next submissions their judging in the rejudge, behind live uploads. A `most` of -1 takes them all. */
export function queueJudgings(judge: Judge, rejudge: Rejudge, most: number): void {
  const { db } = judge;
  const submissionIds = submissionsAfter(judge, rejudge.problemId, rejudge.queuedUpTo, most);
  for (const submissionId of submissionIds) {
    const sql = 'INSERT INTO judgings (submission_id, revision_id, rejudge_id, current) VALUES (?, ?, ?, 0)';
    oweJob(judge, 'judging', db.insert(sql, submissionId, rejudge.revisionId, rejudge.id), 'background');
  }
  db.run('UPDATE rejudges SET queued_up_to = ? WHERE id = ?', submissionIds.at(-1) ?? rejudge.queuedUpTo, rejudge.id);
}

/** Queues another batch once the last is done. Uploads that arrive during a rejudge join it this way too. */
export function feedRejudge(judge: Judge, problemId: number): void {
  const rejudge = openRejudge(judge, problemId);
  if (rejudge?.state === 'judging' && !hasPendingUpTo(judge, rejudge, rejudge.queuedUpTo))
    queueJudgings(judge, rejudge, BATCH);
}

export function isReadyToApply(judge: Judge, rejudge: Rejudge): boolean {
  const { state, queuedUpTo, waitsUpTo } = rejudge;
  return state === 'judging' && queuedUpTo >= waitsUpTo && !hasPendingUpTo(judge, rejudge, waitsUpTo);
}
