import {
  HEARTBEAT_MS,
  type Job,
  LANES,
  type Lane,
  type Outcome,
  type Report,
  type WorkerStatus,
} from '../../worker/jobs.ts';
import type { Judge } from '../judge.ts';
import { type JobKind, type JobKindName, newJobKey } from './owed-jobs.ts';
import type { Transport, TransportListener } from './transport.ts';

const SWEEP_MS = 2000;
const MOST_TRIES = 3;

interface OwedJob {
  key: string;
  lane: Lane;
  kind: JobKindName;
  subjectId: number;
  failures: number;
}

const COLUMNS = 'key, lane, kind, subject_id AS subjectId, failures';

/** Hands the jobs that SQLite says are owed to the transport, again and again until their outcome is recorded. */
export class Dispatcher implements TransportListener {
  private transport: Transport | null = null;
  private sweeper: NodeJS.Timeout | undefined;
  private readonly sentAt = new Map<Lane, Map<string, number>>();
  private readonly lanesToFill = new Set<Lane>();
  private readonly heartbeats = new Map<string, { worker: WorkerStatus; at: number }>();

  constructor(
    private readonly judge: () => Judge,
    private readonly kinds: Record<JobKindName, JobKind>,
    readonly queue: Transport['kind'],
  ) {}

  start(transport: Transport): void {
    this.transport = transport;
    this.sweeper = setInterval(() => this.sweep(), SWEEP_MS);
    this.sweep();
  }

  stop(): void {
    clearInterval(this.sweeper);
    this.transport?.stop();
    this.transport = null;
  }

  workers(): WorkerStatus[] {
    for (const [id, { at }] of this.heartbeats) {
      if (performance.now() - at > 3 * HEARTBEAT_MS) this.heartbeats.delete(id);
    }
    return [...this.heartbeats.values()].map(({ worker }) => worker);
  }

  wake(lane: Lane): void {
    if (this.lanesToFill.has(lane)) return;
    this.lanesToFill.add(lane);
    queueMicrotask(() => {
      this.lanesToFill.delete(lane);
      this.fill(lane, Number.POSITIVE_INFINITY);
    });
  }

  onConnected(): void {
    this.sentAt.clear();
    this.sweep();
  }

  readonly onReport = async (report: Report): Promise<void> => {
    if (!this.transport) return;
    if (report.kind === 'heartbeat') {
      this.heartbeats.set(report.worker.id, { worker: report.worker, at: performance.now() });
      return;
    }
    const { db, log } = this.judge();
    await db
      .sharedTransaction(() => this.record(report.key, report.outcome))
      .catch((error: unknown) => log.error({ err: error }, 'An outcome could not be recorded; its job will run again'));
  };

  private sweep(): void {
    for (const lane of LANES) this.fill(lane, SWEEP_MS);
  }

  /** Sends the lane's oldest jobs, but for those sent less than `resendAfterMs` ago. */
  private fill(lane: Lane, resendAfterMs: number): void {
    if (!this.transport) return;
    const owed = this.judge().db.all<OwedJob>(
      `SELECT ${COLUMNS} FROM jobs WHERE lane = ? ORDER BY id LIMIT ?`,
      lane,
      this.transport.window(lane),
    );
    const now = performance.now();
    const before = this.sentAt.get(lane);
    const sentAt = new Map<string, number>();
    const jobs: Job[] = [];
    for (const job of owed) {
      const last = before?.get(job.key);
      const due = last === undefined || now - last >= resendAfterMs;
      sentAt.set(job.key, due ? now : last);
      if (due) jobs.push(...this.describe(job));
    }
    this.sentAt.set(lane, sentAt);
    if (jobs.length > 0) this.transport.send(lane, jobs);
  }

  private describe({ key, lane, kind, subjectId }: OwedJob): Job[] {
    const judge = this.judge();
    try {
      return [{ key, lane, limits: judge.settings.limits.run, task: this.kinds[kind].task(judge, subjectId) }];
    } catch (error) {
      judge.log.error({ err: error, kind, subjectId }, 'A job could not be described');
      void this.onReport({ kind: 'outcome', key, outcome: { kind: 'failed', message: String(error) } });
      return [];
    }
  }

  private record(key: string, outcome: Outcome): void {
    const judge = this.judge();
    const job = judge.db.get<OwedJob>(`SELECT ${COLUMNS} FROM jobs WHERE key = ?`, key);
    if (!job) return;
    judge.db.afterCommit(() => this.wake(job.lane));
    if (outcome.kind === 'failed' && job.failures + 1 < MOST_TRIES) {
      // With a new key, a second report of this same try cannot count as another.
      judge.db.run('UPDATE jobs SET failures = failures + 1, key = ? WHERE key = ?', newJobKey(), key);
      return;
    }
    judge.db.run('DELETE FROM jobs WHERE key = ?', key);
    const final =
      outcome.kind === 'failed' ? ({ kind: 'rejected', message: outcome.message, difference: null } as const) : outcome;
    this.kinds[job.kind].finish(judge, job.subjectId, final);
  }
}
