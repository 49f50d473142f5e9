import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { ServerAddress } from './blobs/remote-blobs.ts';
import { packageRoot } from './package-root.ts';
import type { RedisAddress } from './queue/redis.ts';

export interface WorkerSettings {
  /** The server's data folder, or on another machine the worker's own. */
  folder: string;
  remote: { server: ServerAddress; cacheBytes: number } | null;
  /** Without Redis, jobs and reports travel as messages between two processes. */
  redis: RedisAddress | null;
}

/** Starts a worker as a child process that ends with this one. */
export function forkWorker(settings: WorkerSettings): ChildProcess {
  const { LINEJUDGE_ADMIN_PASSWORD: _, ...env } = process.env;
  return fork(join(packageRoot, 'dist/worker/local-process.js'), {
    env: { ...env, LINEJUDGE_LOCAL_WORKER: JSON.stringify(settings) },
    // Little that a worker allocates lives long, so a small young generation saves memory.
    execArgv: ['--max-semi-space-size=4'],
  });
}
