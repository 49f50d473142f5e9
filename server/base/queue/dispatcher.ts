import type { BatchTask, Job, Lane, Outcome, Report, Task, WorkerStatus } from '../../../common/jobs.ts';
import { LANES } from '../../../common/jobs.ts';
import type { App } from '../app.ts';
import type { FinalOutcome, JobKind } from './job-kind.ts';
import { newJobKey, TAKING_TURNS } from './job-kind.ts';
import { Workers } from './presence.ts';
import type { Transport, TransportListener } from './transport.ts';

const SWEEP_MS = 1000;
const MOST_RUNS = 3;
/** A job that has vanished this often may be what kills its workers, so it runs in a process of its own. */
const SUSPECT_AFTER_LOSSES = 2;
const LARGEST_BATCH = 50;
/** For this long after uploads have been sent in company, more gather into one batch. One that comes alone never waits. */
const GATHER_MS = 25;
/** How far down a lane one pass looks. */
const MOST_UNDER_WAY = 300;

interface OwedJob {
  key: string;
  lane: Lane;
  kind: string;
  subjectId: number;
  failures: number;
  losses: number;
}

/** One job of the transport's. */
interface Parcel {
  sentAt: number;
  /** Of the jobs in it that are still owed. A job that goes alone gives the parcel its own key. */
  keys: string[];
}

const BY_KEY = 'SELECT key, lane, kind, subject_id AS subjectId, failures, losses FROM jobs WHERE key = ?';
const OLDEST = 'SELECT key FROM jobs WHERE lane = ? ORDER BY id LIMIT ?';
const OLDEST_OF_EACH_OWNER = `SELECT key FROM jobs
  WHERE id IN (SELECT min(id) FROM jobs WHERE lane = ? AND owner_id IS NOT NULL GROUP BY owner_id) ORDER BY id LIMIT ?`;

/** Hands the jobs that SQLite says are owed to the transport, again and again until their outcome is recorded. */
export class Dispatcher implements TransportListener {
  private transport: Transport | null = null;
  private sweeper: NodeJS.Timeout | undefined;
  private gatherer: NodeJS.Timeout | null = null;
  private readonly parcels = Object.fromEntries(LANES.map((lane) => [lane, new Map()])) as Record<
    Lane,
    Map<string, Parcel>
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

  wake(lane: Lane): void {
    if (this.lanesToFill.has(lane)) return;
    this.lanesToFill.add(lane);
    queueMicrotask(() => {
      this.lanesToFill.delete(lane);
      this.fill(lane);
    });
  }

  /** For a job that is no longer owed. */
  callOff(lane: Lane, key: string): void {
    if (this.parcels[lane].has(key)) this.transport?.callOff(key);
    this.wake(lane);
  }

  onConnected(): void {
    for (const lane of LANES) {
      this.parcels[lane].clear();
      this.fill(lane);
    }
  }

  readonly onReport = async (report: Report): Promise<void> => {
    if (!this.transport) return;
    if (report.kind === 'heartbeat') return this.heard.hear(report.worker);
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
      // A full disk is no fault of the job's, and it runs again. Anything else uses up a try.
      const isDiskFault = /^SQLITE_(FULL|IOERR)/.test((error as { code?: string }).code ?? '');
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
      const [parcels, sentBefore] = [this.parcels[lane], performance.now() - SWEEP_MS];
      const overdue = [...parcels].flatMap(([key, { sentAt }]) => (sentAt <= sentBefore ? key : []));
      const gone = overdue.length > 0 ? ((await this.transport?.missing(lane, overdue)) ?? []) : [];
      if (!this.transport) return;
      const lost = gone.flatMap((key) => parcels.get(key)?.keys ?? []).filter((key) => !this.returned.delete(key));
      for (const key of gone) parcels.delete(key);
      try {
        const countLosses = 'UPDATE jobs SET losses = losses + 1 WHERE key IN (SELECT value FROM json_each(?))';
        if (lost.length > 0) this.app().db.run(countLosses, JSON.stringify(lost));
      } finally {
        this.fill(lane);
      }
    }
  }

  /** Sends those of the lane's oldest jobs that have not been sent. */
  private fill(lane: Lane): void {
    if (!this.transport || (lane === 'quick' && this.gatherer)) return;
    const sql = TAKING_TURNS.includes(lane) ? OLDEST_OF_EACH_OWNER : OLDEST;
    const { db } = this.app();
    const [parcels, window] = [this.parcels[lane], this.transport.window(lane)];
    const unsent = new Set(db.column<string>(sql, lane, Math.max(window, MOST_UNDER_WAY)));
    for (const [key, parcel] of parcels) {
      parcel.keys = parcel.keys.filter((one) => unsent.delete(one));
      if (parcel.keys.length === 0) parcels.delete(key);
    }
    const isInCompany = unsent.size + parcels.size > 1;
    const jobs = this.pack(lane, unsent, window - parcels.size);
    for (const { key, task } of jobs)
      parcels.set(key, {
        sentAt: performance.now(),
        keys: task.kind === 'batch' ? task.parts.map((part) => part.key) : [key],
      });
    if (lane === 'quick' && isInCompany && jobs[0]?.task.kind === 'batch') this.gather(lane);
    if (jobs.length > 0) this.transport.send(lane, jobs);
  }

  private gather(lane: Lane): void {
    this.gatherer = setTimeout(() => {
      this.gatherer = null;
      this.fill(lane);
    }, GATHER_MS);
  }

  /** Light jobs go together. One that has been lost goes alone, so that it takes no other with it again. */
  private pack(lane: Lane, keys: Iterable<string>, room: number): Job[] {
    const { db, settings } = this.app();
    const [jobs, batches]: [Job[], BatchTask['parts'][]] = [[], []];
    const jobOf = (key: string, task: Job['task'], suspect = false): Job => ({
      key,
      lane,
      limits: settings.limits.run,
      task,
      suspect,
    });
    for (const key of keys) {
      const open = batches.find((parts) => parts.length < LARGEST_BATCH);
      const isFull = jobs.length + batches.length >= room;
      if (isFull && !open) break;
      const owed = db.get(BY_KEY, key) as OwedJob;
      const task = this.describe(owed);
      if (task?.kind === 'judge' && task.isLight && owed.losses === 0 && lane !== 'apart') {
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
    if (outcome.kind === 'slow') {
      const move = "UPDATE jobs SET lane = 'apart', owner_id = coalesce(owner_id, 0), key = ? WHERE key = ?";
      app.db.run(move, newJobKey(), key);
      app.db.afterCommit(() => this.wake('apart'));
      return;
    }
    if (outcome.kind === 'failed' && job.failures + 1 < MOST_RUNS) {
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
