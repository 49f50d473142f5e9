import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { LocalWorkerSettings } from '../../worker/local-process.ts';
import { packageRoot } from '../package-root.ts';
import { supervise } from './supervise.ts';

export function startLocalWorker(
  settings: LocalWorkerSettings,
  log: Logger,
  onStart: (worker: ChildProcess) => void,
): () => Promise<void> {
  const { LINEJUDGE_ADMIN_PASSWORD: _, ...env } = process.env;
  const start = (): ChildProcess => {
    const worker = fork(join(packageRoot, 'dist/worker/local-process.js'), {
      env: { ...env, LINEJUDGE_LOCAL_WORKER: JSON.stringify(settings) },
      execArgv: [],
    });
    onStart(worker);
    return worker;
  };
  return supervise('local worker', log, start, (worker) => worker.kill('SIGKILL'));
}
