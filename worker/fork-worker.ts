import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { packageRoot } from '../common/package-root.ts';
import type { ServerAddress } from './blobs/remote-blobs.ts';
import type { RedisAddress } from './queue/redis-link.ts';

const MAX_SILENCE_MS = 20_000;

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
  const worker = fork(join(packageRoot, 'dist/worker/local-process.js'), {
    env: { ...env, LINEJUDGE_LOCAL_WORKER: JSON.stringify(settings) },
    // Little that a worker allocates lives long, so a small young generation saves memory.
    execArgv: ['--max-semi-space-size=4'],
  });
  // A worker that is frozen or spinning is ended, so that its parent can start another.
  const watchdog = setTimeout(() => worker.kill('SIGKILL'), MAX_SILENCE_MS);
  return worker.on('message', () => watchdog.refresh()).once('close', () => clearTimeout(watchdog));
}
