import type { Logger } from 'pino';
import type { Job, Lane, Report } from '../../../common/jobs.ts';

/** Carries jobs to workers and their reports back. It may lose either, since SQLite says what is owed. */
export interface Transport {
  kind: 'redis' | 'embedded';
  /** How many of a lane's jobs to hand over at a time. */
  window(lane: Lane): number;
  /** Sending a job that it still holds does nothing. */
  send(lane: Lane, jobs: Job[]): void;
  /** Has a job's programs stopped, if it can. */
  callOff(key: string): void;
  /** Which of these it holds neither as a job nor as a report. */
  missing(lane: Lane, keys: string[]): Promise<string[]>;
  stop(): void;
}

export interface TransportListener {
  /** Resolves once the report is recorded. */
  onReport(report: Report): Promise<void>;
  /** It can carry jobs again, and may have lost those it held. */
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
