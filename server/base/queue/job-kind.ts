import { randomUUID } from 'node:crypto';
import type { Outcome, Task } from '../../../common/jobs.ts';
import type { App } from '../app.ts';

/** An outcome that stands. Failures reach a job's owner only as a rejection, once the tries are used up. */
export type FinalOutcome = Exclude<Outcome, { kind: 'failed' | 'declined' | 'slow' | 'needs-isolation' }>;

/** What the subject that owns a kind of job does at its two ends. */
export interface JobKind {
  task(app: App, subjectId: number): Task;
  /** Runs once, in the transaction that ends the job. */
  finish(app: App, subjectId: number, outcome: FinalOutcome): void;
}

export const newJobKey = (): string => `job-${randomUUID()}`;
