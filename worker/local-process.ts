// A worker in a process of its own, which ends with the one that started it.

import { type Cancellation, HEARTBEAT_MS, type Job, type Report } from '../common/jobs.ts';
import { createWorker } from './create-worker.ts';
import type { WorkerSettings } from './fork-worker.ts';

process.on('disconnect', () => process.exit(0));
// Ctrl-C reaches the whole process group. The parent decides when its worker ends.
process.on('SIGINT', () => {});

const settings = JSON.parse(process.env.LINEJUDGE_LOCAL_WORKER ?? '') as WorkerSettings;
const worker = await createWorker(settings);
// The parent may have been killed while this was starting.
if (!process.connected) process.exit(0);

// Sending fails only when the parent has gone, and `disconnect` then ends this process.
const send = (report: Report): void => void process.send?.(report, () => {});
if (settings.redis) {
  const { workFromRedis } = await import('./queue/work-from-redis.ts');
  // The server meets the same connection errors, and logs them.
  workFromRedis(settings.redis, worker, () => {});
} else {
  process.on('message', async (order: Job | Cancellation) => {
    if ('cancelled' in order) worker.cancelJob(order.cancelled);
    else send({ kind: 'outcome', key: order.key, outcome: await worker.handle(order) });
  });
}

const beat = (): void => send(worker.heartbeat());
beat();
setInterval(beat, HEARTBEAT_MS);
