import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import {
  type Heartbeat,
  type Job,
  type JobOutcome,
  LANE_SLOTS,
  LANES,
  type Lane,
  type Report,
  SLOW_JOB_MS,
  type WorkerStatus,
} from '../common/jobs.ts';
import type { LanguageId } from '../common/programs/program.ts';
import { findTool, languagesOnPath } from '../common/programs/toolchain.ts';
import { RemoteBlobs } from './blobs/remote-blobs.ts';
import { readCapacity } from './capacity.ts';
import { forkWorker, type WorkerSettings } from './fork-worker.ts';
import { handleJob } from './handlers/handle-job.ts';
import { IdleCores } from './idle-cores.ts';
import { IdleBoxes } from './programs/idle-boxes.ts';
import { Runner } from './programs/runner.ts';
import { Slots, Turns } from './slots.ts';

export interface Worker {
  status: WorkerStatus;
  heartbeat(): Heartbeat;
  handle(job: Job): Promise<JobOutcome>;
  /** Stops the programs of a job that it has in hand. */
  cancelJob(key: string): void;
}

interface JobInHand {
  key: string;
  since: number;
  stop: AbortController;
  turns: Turns | null;
  lane: Lane;
  /** How many of its outputs are done. */
  done: number;
}

/** If the job ends the process that runs it, that is then its own failure and harms no other. */
function handleApart(settings: WorkerSettings, job: Job): Promise<JobOutcome> {
  const child = forkWorker({ ...settings, redis: null });
  return new Promise<JobOutcome>((resolve) => {
    child.once('message', () => child.send({ ...job, suspect: false }));
    child.on('message', (report: Report) => report.kind === 'outcome' && resolve(report.outcome));
    child.on('error', (error) => resolve({ kind: 'failed', message: error.message }));
    child.once('exit', (code, signal) =>
      resolve({ kind: 'failed', message: `This job ends the worker that runs it (${signal ?? code}).` }),
    );
  }).finally(() => child.kill('SIGKILL'));
}

/** The server sends a declined job again for as long as any worker lists its languages, so a broken one must be unlisted. */
async function recheckLanguages(status: WorkerStatus, needed: LanguageId[]): Promise<void> {
  for (const id of needed) {
    const works = (await findTool(id)) !== null;
    status.languages = [...status.languages.filter((other) => other !== id), ...(works ? [id] : [])];
  }
}

export async function createWorker(settings: WorkerSettings): Promise<Worker> {
  const { folder, remote } = settings;
  const blobs = remote ? new RemoteBlobs(remote.server, folder, remote.cacheBytes) : new DiskBlobs(folder);
  const runner = await Runner.create(blobs, folder);
  const status: WorkerStatus = {
    id: randomUUID(),
    host: hostname(),
    isolated: runner.sandbox.isolated,
    languages: languagesOnPath(),
  };
  const slots = Object.fromEntries(LANES.map((lane) => [lane, new Slots(LANE_SLOTS[lane])])) as Record<Lane, Slots>;
  const running = new Set<JobInHand>();
  const busy = (): number => [...running].filter(({ turns, lane }) => turns && lane !== 'pictures').length;
  const cores = new IdleCores(busy, readCapacity());
  const preparingBoxes = IdleBoxes.byWorkload();
  const boxesFor = ({ task, source }: Job): IdleBoxes | undefined =>
    task.kind === 'prepare' && source ? preparingBoxes(source.workload) : undefined;
  const handleInTurns = async (job: Job, entry: JobInHand): Promise<JobOutcome> => {
    const { stop, turns } = entry;
    const onProgress = (done: number): void => {
      entry.done = done;
    };
    const isLowestPriority = job.lane === 'pictures';
    const limits = { ...job.limits, isLowestPriority, cancelled: stop.signal, takeTurn: async () => turns?.take() };
    try {
      await limits.takeTurn();
      return await (job.suspect
        ? handleApart(settings, job)
        : handleJob({ blobs, runner, limits, cores, onProgress, boxes: boxesFor(job) }, job));
    } catch (error) {
      return { kind: 'failed', message: String(error) };
    } finally {
      turns?.end();
    }
  };
  return {
    status,
    heartbeat() {
      const slow = [...running].filter(({ turns }) => turns && turns.heldMs >= SLOW_JOB_MS);
      const slowJobs = slow.map(({ key, since }) => ({ key, ageMs: Date.now() - since }));
      const progress = Object.fromEntries([...running].flatMap(({ key, done }) => (done > 0 ? [[key, done]] : [])));
      return { kind: 'heartbeat', worker: status, slowJobs, progress };
    },
    cancelJob(key) {
      for (const entry of running) if (entry.key === key) entry.stop.abort();
    },
    async handle(job) {
      const stop = new AbortController();
      const turns = job.source ? new Turns(slots[job.lane], job.source, stop.signal) : null;
      const entry = { key: job.key, since: Date.now(), stop, turns, lane: job.lane, done: 0 };
      running.add(entry);
      const outcome = await handleInTurns(job, entry);
      running.delete(entry);
      if (outcome.kind === 'declined') await recheckLanguages(status, outcome.needs ?? []);
      // A cache that cannot be trimmed now is trimmed after a later job.
      if (blobs instanceof RemoteBlobs)
        await blobs.trim(Math.min(Date.now(), ...[...running].map(({ since }) => since))).catch(() => {});
      return outcome;
    },
  };
}
