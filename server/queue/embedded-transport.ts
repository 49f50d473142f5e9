import type { ChildProcess } from 'node:child_process';
import { type Job, LANE_SLOTS, type Lane, type Report } from '../../worker/jobs.ts';
import type { Transport, TransportListener } from './transport.ts';

/** Without Redis, jobs go straight to the local worker process. */
export class EmbeddedTransport implements Transport {
  readonly kind = 'embedded';
  private worker: ChildProcess | null = null;
  private readonly held = new Set<string>();

  constructor(private readonly listener: TransportListener) {}

  attach(worker: ChildProcess): void {
    worker.on('message', async (report: Report) => {
      await this.listener.onReport(report);
      if (report.kind === 'outcome') this.held.delete(report.key);
    });
    worker.once('message', () => {
      this.worker = worker;
      this.held.clear();
      this.listener.onConnected();
    });
  }

  window(lane: Lane): number {
    return LANE_SLOTS[lane];
  }

  send(_lane: Lane, jobs: Job[]): void {
    for (const job of jobs) {
      if (!this.worker?.connected || this.held.has(job.key)) continue;
      this.held.add(job.key);
      this.worker.send(job);
    }
  }

  stop(): void {
    this.worker = null;
  }
}
