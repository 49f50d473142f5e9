import { randomUUID } from 'node:crypto';
import type { Lane, Outcome, Task } from '../../common/jobs.ts';
import type { App } from '../base/app.ts';

export type JobKindName = 'judging' | 'test-case' | 'rejudge-input' | 'verification' | 'checkup' | 'personal-input';

/** An outcome that stands. Failures reach a job's owner only as a rejection, once the tries are used up. */
export type FinalOutcome = Exclude<Outcome, { kind: 'failed' | 'declined' | 'slow' }>;

/** What the subject that owns a kind of job does at its two ends. */
export interface JobKind {
  task(app: App, subjectId: number): Task;
  /** Runs once, in the transaction that ends the job. */
  finish(app: App, subjectId: number, outcome: FinalOutcome): void;
}

export const newJobKey = (): string => `job-${randomUUID()}`;

/** In these lanes a job can be slow, so each contestant has only one under way. Their jobs need an owner. */
export const TAKING_TURNS: Lane[] = ['large', 'checked', 'apart'];

/** Call it in the transaction that makes the work necessary. */
export function oweJob(app: App, kind: JobKindName, subjectId: number, lane: Lane, ownerId?: number): void {
  app.db.run(
    'INSERT OR IGNORE INTO jobs (key, lane, kind, subject_id, created_at, owner_id) VALUES (?, ?, ?, ?, ?, ?)',
    newJobKey(),
    lane,
    kind,
    subjectId,
    app.clock(),
    ownerId ?? (TAKING_TURNS.includes(lane) ? 0 : null),
  );
  app.db.afterCommit(() => app.dispatcher.wake(lane));
}

/** A worker may still run the job, but its outcome will be ignored. */
export function forgetJob(app: App, kind: JobKindName, subjectId: number): void {
  app.db.run('DELETE FROM jobs WHERE kind = ? AND subject_id = ?', kind, subjectId);
}
