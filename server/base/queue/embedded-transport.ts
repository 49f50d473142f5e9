import type { ChildProcess } from 'node:child_process';
import { type Cancellation, type Job, LANE_SLOTS, type QueueName, type Report } from '../../../common/jobs.ts';
import type { Transport, TransportListener } from './transport.ts';

/** Without Redis, jobs go straight to the local worker process. */
export class EmbeddedTransport implements Transport {
  readonly kind = 'embedded';
  readonly quickWindow = LANE_SLOTS.quick;
  private worker: ChildProcess | null = null;
  private readonly held = new Set<string>();

  constructor(private readonly listener: TransportListener) {}

  attach(worker: ChildProcess): ChildProcess {
    worker.on('message', async (report: Report) => {
      await this.listener.onReport(report);
      if (report.kind === 'outcome') this.held.delete(report.key);
    });
    worker.once('message', () => {
      const isFirst = this.worker === null;
      this.worker = worker;
      // After a restart, the sweep finds what the last worker took with it, and counts the loss.
      if (isFirst) this.listener.onConnected();
    });
    worker.once('exit', () => this.held.clear());
    return worker;
  }

  send(_queue: QueueName, jobs: Job[]): void {
    for (const job of jobs) {
      if (!this.worker?.connected || this.held.has(job.key)) continue;
      this.held.add(job.key);
      this.worker.send(job);
    }
  }

  cancelJob(key: string): void {
    if (this.worker?.connected) this.worker.send({ cancelled: key } satisfies Cancellation);
  }

  async missing(_queue: QueueName, keys: string[]): Promise<string[]> {
    return this.worker?.connected ? keys.filter((key) => !this.held.has(key)) : [];
  }

  stop(): void {
    this.worker = null;
  }
}
