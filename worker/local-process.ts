// The worker process that the server starts beside itself. It shares the server's blobs and ends with it.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { DiskBlobs } from './blobs/disk-blobs.ts';
import { handleJob } from './handlers/handle-job.ts';
import { HEARTBEAT_MS, type Job, type Report } from './jobs.ts';
import { Runner } from './programs/runner.ts';
import type { RedisAddress } from './queue/redis.ts';

export interface LocalWorkerSettings {
  dataFolder: string;
  /** Without Redis, jobs and reports travel as messages between the two processes. */
  redis: RedisAddress | null;
}

process.on('disconnect', () => process.exit(0));
// Ctrl-C reaches the whole process group. The server decides when its worker ends.
process.on('SIGINT', () => {});

const { dataFolder, redis } = JSON.parse(process.env.LINEJUDGE_LOCAL_WORKER ?? '') as LocalWorkerSettings;
const blobs = new DiskBlobs(dataFolder);
const runner = await Runner.create(blobs, dataFolder);
const worker = { id: randomUUID(), host: hostname(), isolated: runner.sandbox.isolated };

if (redis) {
  const { workFromRedis } = await import('./queue/work-from-redis.ts');
  // The server meets the same connection errors, and logs them.
  workFromRedis(
    redis,
    worker,
    (job) => handleJob({ blobs, runner }, job),
    () => {},
  );
} else {
  const send = (report: Report): void => void process.send?.(report);
  process.on('message', async (job: Job) => {
    send({ kind: 'outcome', key: job.key, outcome: await handleJob({ blobs, runner }, job) });
  });
  send({ kind: 'heartbeat', worker });
  setInterval(() => send({ kind: 'heartbeat', worker }), HEARTBEAT_MS);
}
