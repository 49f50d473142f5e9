import {
  type BatchTask,
  type Job,
  LANE_SLOTS,
  LANES,
  type Lane,
  type Outcome,
  type QueueName,
  type Report,
  type SlowJob,
  type Task,
  type WorkerStatus,
} from '../../../common/jobs.ts';
import type { App } from '../app.ts';
import { SyncFailed } from '../database/log-sync.ts';
import { type FinalOutcome, type JobKind, newJobKey } from './job-kind.ts';
import { Workers } from './presence.ts';
import { Backlog, type Handed, nextInTurn } from './share-lane.ts';
import type { Transport, TransportListener } from './transport.ts';

const SWEEP_MS = 1000;
const MAX_RUNS = 3;
/** A job that has vanished this often may be what kills its workers, so it runs in a process of its own. */
const SUSPECT_AFTER_LOSSES = 2;
const MAX_BATCH_SIZE = 50;
/** After several uploads were sent together, more gather into a batch for this long. A lone upload never waits. */
const GATHER_MS = 25;
/** How far down the lane `quick` one pass looks. */
const MAX_UNDER_WAY = 300;

interface OwedJob {
  key: string;
  lane: Lane;
  kind: string;
  subjectId: number;
  failures: number;
  losses: number;
  needsIsolation: 0 | 1;
}

/** One message in the queue, which carries one job or several. */
interface Batch extends Handed {
  /** The queue that carries it: `isolated` for a job that needs that, and else `queue`. */
  sentBy: QueueName;
  sentAt: number;
  /** The keys of its jobs that are still owed. A batch of one job has that job's key. */
  keys: string[];
}

const BY_KEY = `SELECT key, lane, kind, subject_id AS subjectId, failures, losses, needs_isolation AS needsIsolation
  FROM jobs WHERE key = ?`;
const STILL_OWED = 'SELECT key FROM jobs WHERE key IN (SELECT value FROM json_each(?))';
const OLDEST_QUICK = "SELECT key FROM jobs WHERE lane = 'quick' ORDER BY id LIMIT ?";

/** Hands the jobs that SQLite says are owed to the transport, again and again until their outcome is recorded. */
export class Dispatcher implements TransportListener {
  private transport: Transport | null = null;
  private sweeper: NodeJS.Timeout | undefined;
  private gatherer: NodeJS.Timeout | null = null;
  private readonly batches = Object.fromEntries(LANES.map((lane) => [lane, new Map()])) as Record<
    Lane,
    Map<string, Batch>
  >;
  /** Jobs that came back undone through no fault of their own. The next sweep sends them again. */
  private readonly returned = new Set<string>();
  private readonly lanesToFill = new Set<Lane>();
  private readonly heard = new Workers();

  constructor(
    private readonly app: () => App,
    private readonly kinds: Record<string, JobKind>,
    readonly queue: Transport['kind'],
  ) {}

  start(transport: Transport): void {
    this.transport = transport;
    this.sweepSoon();
    for (const lane of LANES) this.fill(lane);
  }

  stop(): void {
    clearTimeout(this.sweeper);
    this.transport?.stop();
    this.transport = null;
  }

  workers(): WorkerStatus[] {
    return this.heard.present();
  }

  slowJobs(): SlowJob[] {
    return this.heard.slowJobs();
  }

  progressOf(key: string): number {
    return this.heard.progressOf(key);
  }

  /** Whether a job that needs an isolated worker can count on one. */
  expectsIsolation(): boolean {
    return this.heard.mightIsolate();
  }

  wake(lane: Lane): void {
    if (this.lanesToFill.has(lane)) return;
    this.lanesToFill.add(lane);
    queueMicrotask(() => {
      this.lanesToFill.delete(lane);
      this.fill(lane);
    });
  }

  /** Stops a job that is no longer owed. */
  cancelJob(lane: Lane, key: string): void {
    if (this.batches[lane].has(key)) this.transport?.cancelJob(key);
    this.wake(lane);
  }

  onConnected(): void {
    for (const lane of LANES) {
      this.batches[lane].clear();
      this.fill(lane);
    }
  }

  readonly onReport = async (report: Report): Promise<void> => {
    if (!this.transport) return;
    if (report.kind === 'heartbeat') return this.heard.hear(report);
    const parts =
      report.outcome.kind === 'batch' ? report.outcome.parts : [{ key: report.key, outcome: report.outcome }];
    await Promise.all(parts.map(({ key, outcome }) => this.take(key, outcome)));
  };

  private async take(key: string, outcome: Outcome): Promise<void> {
    const { db, log } = this.app();
    if (outcome.kind === 'declined' && (!outcome.needs || this.heard.mightRun(outcome.needs))) {
      log.debug(`A worker passed a job on: ${outcome.message}`);
      this.returned.add(key);
      return;
    }
    try {
      await db.sharedTransaction(() => this.record(key, outcome), { mayBeLost: true });
    } catch (error) {
      log.error({ err: error }, 'An outcome could not be recorded');
      // A full or failing disk is no fault of the job's, and it runs again. Anything else uses up a try.
      const isDiskFault =
        error instanceof SyncFailed || /^SQLITE_(FULL|IOERR)/.test((error as { code?: string }).code ?? '');
      if (isDiskFault || outcome.kind === 'failed') this.returned.add(key);
      else await this.take(key, { kind: 'failed', message: String(error) });
    }
  }

  private sweepSoon(): void {
    this.sweeper = setTimeout(async () => {
      await this.sweep().catch((error: unknown) => this.app().log.error({ err: error }, 'The sweep failed'));
      if (this.transport) this.sweepSoon();
    }, SWEEP_MS);
  }

  /** Finds the jobs that were sent a while ago and that the transport no longer holds, and sends them again. */
  private async sweep(): Promise<void> {
    for (const lane of LANES) {
      const batches = this.batches[lane];
      const sentBefore = performance.now() - SWEEP_MS;
      const overdue = [...batches].filter(([, { sentAt }]) => sentAt <= sentBefore);
      const gone: string[] = [];
      for (const queue of new Set(overdue.map(([, { sentBy }]) => sentBy))) {
        const keys = overdue.flatMap(([key, { sentBy }]) => (sentBy === queue ? key : []));
        gone.push(...((await this.transport?.missing(queue, keys)) ?? []));
      }
      if (!this.transport) return;
      const lost = gone.flatMap((key) => batches.get(key)?.keys ?? []).filter((key) => !this.returned.delete(key));
      for (const key of gone) batches.delete(key);
      try {
        const countLosses = 'UPDATE jobs SET losses = losses + 1 WHERE key IN (SELECT value FROM json_each(?))';
        if (lost.length > 0) this.app().db.run(countLosses, JSON.stringify(lost));
      } finally {
        this.fill(lane);
      }
    }
  }

  private fill(lane: Lane): void {
    if (!this.transport) return;
    if (lane !== 'quick') this.fillInTurns(lane);
    else if (!this.gatherer) this.fillQuick(this.transport.quickWindow);
  }

  /** Sends those of the oldest jobs that have not been sent. */
  private fillQuick(window: number): void {
    const batches = this.batches.quick;
    const unsent = new Set(this.app().db.column<string>(OLDEST_QUICK, Math.max(window, MAX_UNDER_WAY)));
    this.keepBatches('quick', (key) => unsent.delete(key));
    const isInCompany = unsent.size + batches.size > 1;
    const jobs = this.pack('quick', unsent, window - batches.size);
    if (isInCompany && jobs[0]?.task.kind === 'batch') this.gather('quick');
    if (jobs.length > 0) this.send('quick', jobs, { source: undefined, queue: 'quick', sentBy: 'quick' });
  }

  /** Sends one job after another, each of the workload whose turn it is, until the workers have enough. */
  private fillInTurns(lane: Lane): void {
    const { db } = this.app();
    const batches = this.batches[lane];
    const present = this.heard.present();
    const workers = Math.max(1, present.length);
    const hasIsolation = present.some(({ isolated }) => isolated);
    const sent = (): string[] => [...batches.values()].flatMap(({ keys }) => keys);
    const owed = new Set(db.column<string>(STILL_OWED, JSON.stringify(sent())));
    this.keepBatches(lane, (key) => owed.has(key));
    // A job that was meant for a worker that has left would wait in its queue for long, so it is sent anew.
    const sentBy = (queue: QueueName): string[] =>
      [...batches].flatMap(([key, one]) => (one.sentBy === queue ? key : []));
    const stranded = [...sentBy(lane).slice(LANE_SLOTS[lane] * workers), ...(hasIsolation ? [] : sentBy('isolated'))];
    for (const key of stranded) batches.delete(key);

    const backlog = new Backlog(db, lane, hasIsolation);
    const waiting = backlog.workloads();
    for (;;) {
      const next = nextInTurn(lane, workers, waiting, [...batches.values()]);
      if (!next) return;
      const { workload, queue } = next;
      const [job] = this.pack(lane, backlog.unsent(workload, sent(), MAX_BATCH_SIZE), 1);
      if (!job) {
        waiting.splice(waiting.indexOf(workload), 1);
        continue;
      }
      const source = { party: workload.party, workload: workload.workload };
      const needsIsolation = db.get<OwedJob>(BY_KEY, job.key)?.needsIsolation;
      this.send(lane, [{ ...job, source }], { source, queue, sentBy: needsIsolation ? 'isolated' : queue });
    }
  }

  private keepBatches(lane: Lane, isOwed: (key: string) => boolean): void {
    for (const [key, batch] of this.batches[lane]) {
      batch.keys = batch.keys.filter(isOwed);
      if (batch.keys.length === 0) this.batches[lane].delete(key);
    }
  }

  private send(lane: Lane, jobs: Job[], route: Omit<Batch, 'sentAt' | 'keys'>): void {
    for (const { key, task } of jobs) {
      const keys = task.kind === 'batch' ? task.parts.map((part) => part.key) : [key];
      this.batches[lane].set(key, { ...route, sentAt: performance.now(), keys });
    }
    this.transport?.send(route.sentBy, jobs);
  }

  private gather(lane: Lane): void {
    this.gatherer = setTimeout(() => {
      this.gatherer = null;
      this.fill(lane);
    }, GATHER_MS);
  }

  /** Packs light jobs into batches. A job that was lost before goes alone, so that it cannot lose others with it. */
  private pack(lane: Lane, keys: Iterable<string>, room: number): Job[] {
    const { db, settings } = this.app();
    const jobs: Job[] = [];
    const batches: BatchTask['parts'][] = [];
    const jobOf = (key: string, task: Job['task'], suspect = false): Job => ({
      key,
      lane,
      limits: settings.limits.run,
      task,
      suspect,
    });
    for (const key of keys) {
      const open = batches.find((parts) => parts.length < MAX_BATCH_SIZE);
      const isFull = jobs.length + batches.length >= room;
      if (isFull && !open) break;
      const owed = db.get(BY_KEY, key) as OwedJob;
      const task = this.describe(owed);
      if (task?.kind === 'judge' && task.isLight && owed.losses === 0 && !owed.needsIsolation && lane !== 'apart') {
        if (open) open.push({ key, task });
        else batches.push([{ key, task }]);
      } else if (isFull) break;
      else if (task) jobs.push(jobOf(key, task, lane === 'apart' || owed.losses >= SUSPECT_AFTER_LOSSES));
    }
    return [...batches.map((parts) => jobOf(newJobKey(), { kind: 'batch', parts })), ...jobs];
  }

  private describe({ key, kind, subjectId }: OwedJob): Task | null {
    const app = this.app();
    try {
      return (this.kinds[kind] as JobKind).task(app, subjectId);
    } catch (error) {
      app.log.error({ err: error, kind, subjectId }, 'A job could not be described');
      void this.take(key, { kind: 'failed', message: String(error) });
      return null;
    }
  }

  private record(key: string, outcome: Outcome): void {
    const app = this.app();
    const job = app.db.get<OwedJob>(BY_KEY, key);
    if (!job) return;
    app.db.afterCommit(() => this.wake(job.lane));
    if (outcome.kind === 'slow' || outcome.kind === 'needs-isolation') {
      const lane = outcome.kind === 'slow' ? outcome.lane : job.lane === 'quick' ? 'checked' : job.lane;
      const needsIsolation = outcome.kind === 'needs-isolation' ? 1 : job.needsIsolation;
      const move = 'UPDATE jobs SET lane = ?, needs_isolation = ?, key = ? WHERE key = ?';
      app.db.run(move, lane, needsIsolation, newJobKey(), key);
      app.db.afterCommit(() => this.wake(lane));
      return;
    }
    if (outcome.kind === 'failed' && job.failures + 1 < MAX_RUNS) {
      // With a new key, a second report of this same try cannot count as another.
      app.db.run('UPDATE jobs SET failures = failures + 1, key = ? WHERE key = ?', newJobKey(), key);
      return;
    }
    app.db.run('DELETE FROM jobs WHERE key = ?', key);
    const isGivenUp = outcome.kind === 'failed' || outcome.kind === 'declined';
    const final: FinalOutcome = isGivenUp ? { kind: 'rejected', message: outcome.message, difference: null } : outcome;
    this.kinds[job.kind]?.finish(app, job.subjectId, final);
  }
}
