import type { Lane } from '../../common/jobs.ts';
import type { App } from '../base/app.ts';
import { newJobKey, TAKING_TURNS } from '../base/queue/job-kind.ts';

export type JobKindName = 'judging' | 'test-case' | 'rejudge-input' | 'verification' | 'checkup' | 'personal-input';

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
