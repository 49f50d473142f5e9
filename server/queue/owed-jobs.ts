import { randomUUID } from 'node:crypto';
import type { Lane, Outcome, Task } from '../../worker/jobs.ts';
import type { Judge } from '../judge.ts';

export type JobKindName = 'judging' | 'test-case' | 'rejudge-input' | 'verification' | 'personal-input';

/** An outcome that stands. Failures reach a job's owner only as a rejection, once the tries are used up. */
export type FinalOutcome = Exclude<Outcome, { kind: 'failed' }>;

/** What the subject that owns a kind of job does at its two ends. */
export interface JobKind {
  task(judge: Judge, subjectId: number): Task;
  /** Runs once, in the transaction that ends the job. */
  finish(judge: Judge, subjectId: number, outcome: FinalOutcome): void;
}

export const newJobKey = (): string => `job-${randomUUID()}`;

/** Call it in the transaction that makes the work necessary. */
export function oweJob(judge: Judge, kind: JobKindName, subjectId: number, lane: Lane): void {
  judge.db.run(
    'INSERT OR IGNORE INTO jobs (key, lane, kind, subject_id, created_at) VALUES (?, ?, ?, ?, ?)',
    newJobKey(),
    lane,
    kind,
    subjectId,
    judge.clock(),
  );
  judge.db.afterCommit(() => judge.dispatcher.wake(lane));
}

/** A worker may still run the job, but its outcome will be ignored. */
export function forgetJob(judge: Judge, kind: JobKindName, subjectId: number): void {
  judge.db.run('DELETE FROM jobs WHERE kind = ? AND subject_id = ?', kind, subjectId);
}
