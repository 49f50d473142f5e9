import type { Logger } from 'pino';
import type { Job, QueueName, Report } from '../../../common/jobs.ts';

/** Carries jobs to workers and their reports back. It may lose either, since SQLite says what is owed. */
export interface Transport {
  kind: 'redis' | 'embedded';
  /** How many jobs of the lane `quick` to hand over at a time. */
  quickWindow: number;
  /** Sending a job that the transport still holds does nothing. */
  send(queue: QueueName, jobs: Job[]): void;
  /** Has a job's programs stopped, if it can. */
  cancelJob(key: string): void;
  /** The keys that the transport holds neither as a job nor as a report. */
  missing(queue: QueueName, keys: string[]): Promise<string[]>;
  stop(): void;
}

export interface TransportListener {
  /** Resolves once the report is recorded. */
  onReport(report: Report): Promise<void>;
  /** The transport can carry jobs again, and may have lost those it held. */
  onConnected(): void;
}

/** Whom a queue is opened for: the server, or a trial of it. */
export interface QueueUser {
  /** Where the local worker finds blobs and runs programs. */
  folder: string;
  prefix: string;
  listener: TransportListener;
  log: Logger;
  onRedisError(error: Error): void;
}
