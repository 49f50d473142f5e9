import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { type Job, QUEUES, type Task } from '../common/jobs.ts';
import type { RunLimits } from '../common/programs/program.ts';
import { openQueue, type QueueChoice, sharedRedisOf } from '../server/base/queue/start-queue.ts';
import { REPORTS_QUEUE, removeQueues } from '../worker/queue/redis.ts';
import { explainRedisError } from '../worker/queue/redis-remedies.ts';

const MAX_WAIT_SECONDS = 20;

/** Sends a job to a worker and waits for its report, on queues of its own that no running judge sees. */
export async function sendTrialJob(choice: QueueChoice, limits: RunLimits): Promise<void> {
  const task: Task = { kind: 'judge', outputs: [], inputs: {} };
  const job: Job = { key: 'trial', lane: 'quick', limits, task, suspect: false };
  const prefix = `linejudge-trial-${randomUUID()}`;
  const url = sharedRedisOf(choice);
  const folder = await mkdtemp(join(tmpdir(), 'linejudge-'));
  let isJudged = false;
  let redisError: Error | undefined;

  const { transport, stop } = await openQueue(choice, {
    folder,
    prefix,
    log: pino({ level: 'warn' }, process.stderr),
    listener: {
      onConnected: () => transport.send(job.lane, [job]),
      async onReport(report) {
        isJudged ||= report.kind === 'outcome' && report.outcome.kind === 'judged';
      },
    },
    onRedisError(error) {
      // A private Redis cannot be reached until it has started.
      if (url) redisError ??= error;
    },
  });
  const deadline = performance.now() + MAX_WAIT_SECONDS * 1000;
  while (!isJudged && !redisError && performance.now() < deadline) await sleep(20);
  transport.stop();
  await stop();
  await rm(folder, { recursive: true, force: true });
  if (url) await removeQueues({ url, prefix }, [...QUEUES, REPORTS_QUEUE]);

  if (redisError) throw new Error(explainRedisError(redisError));
  if (isJudged) return;
  throw new Error(
    `A trial job was not judged within ${MAX_WAIT_SECONDS} s on this queue: ${choice.description}. ` +
      'If it is Redis that fails, LINEJUDGE_QUEUE=embedded does without it.',
  );
}
