import type { Lane } from '../../common/jobs.ts';
import type { App } from '../base/app.ts';
import { newJobKey, TAKING_TURNS } from '../base/queue/job-kind.ts';

export type JobKindName = 'judging' | 'test-case' | 'draft-check' | 'verification' | 'checkup' | 'personal-input';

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

/** Any program that is running for the job is stopped, and its outcome is ignored. */
export function forgetJob(app: App, kind: JobKindName, subjectId: number): void {
  const sql = 'DELETE FROM jobs WHERE kind = ? AND subject_id = ? RETURNING key, lane';
  const job = app.db.get<{ key: string; lane: Lane }>(sql, kind, subjectId);
  if (job) app.db.afterCommit(() => app.dispatcher.callOff(job.lane, job.key));
}
