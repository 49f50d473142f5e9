import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import type { Job, JobOutcome, Report, WorkerStatus } from '../common/jobs.ts';
import type { LanguageId } from '../common/programs/program.ts';
import { findTool, languagesOnPath } from '../common/programs/toolchain.ts';
import { RemoteBlobs } from './blobs/remote-blobs.ts';
import { forkWorker, type WorkerSettings } from './fork-worker.ts';
import { handleJob } from './handlers/handle-job.ts';
import { Runner } from './programs/runner.ts';

export interface Worker {
  status: WorkerStatus;
  handle(job: Job): Promise<JobOutcome>;
  /** Stops the programs of a job that it has in hand. */
  callOff(key: string): void;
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
  const running = new Set<{ key: string; since: number; stop: AbortController }>();
  return {
    status,
    callOff(key) {
      for (const entry of running) if (entry.key === key) entry.stop.abort();
    },
    async handle(job) {
      const entry = { key: job.key, since: Date.now(), stop: new AbortController() };
      const limits = { calledOff: entry.stop.signal, ...job.limits };
      running.add(entry);
      const outcome = await (job.suspect ? handleApart(settings, job) : handleJob({ blobs, runner, limits }, job));
      running.delete(entry);
      if (outcome.kind === 'declined') await recheckLanguages(status, outcome.needs ?? []);
      // A cache that cannot be trimmed now is trimmed after a later job.
      if (blobs instanceof RemoteBlobs)
        await blobs.trim(Math.min(Date.now(), ...[...running].map(({ since }) => since))).catch(() => {});
      return outcome;
    },
  };
}
