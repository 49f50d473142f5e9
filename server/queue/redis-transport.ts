import type { Logger } from 'pino';
import { type Job, LANE_SLOTS, type Lane, type Report } from '../../worker/jobs.ts';
import { consume, Producer, REPORTS_QUEUE, type RedisAddress } from '../../worker/queue/redis.ts';
import type { Transport, TransportListener } from './transport.ts';

/** Enough waiting jobs to keep this many workers busy. The rest wait in SQLite, which keeps each sweep small. */
const WORKERS_TO_FEED = 16;
const REPORTS_AT_ONCE = 64;
const QUIET_MS = 3000;

export function connectToRedis(address: RedisAddress, listener: TransportListener, log: Logger): Transport {
  // A private Redis takes a moment to start, and an outage repeats its error many times a second.
  let quietUntil = performance.now() + QUIET_MS;
  const onError = (error: Error): void => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + 10 * QUIET_MS;
    log.warn(`Redis cannot be used (${error.message || error.name}). Uploads are kept, and judged when it is back.`);
  };
  const producer = new Producer(address, onError);
  producer.client.on('ready', () => listener.onConnected());
  const reports = consume<Report>(address, REPORTS_QUEUE, REPORTS_AT_ONCE, listener.onReport, onError);

  return {
    kind: 'redis',
    window: (lane: Lane) => LANE_SLOTS[lane] * WORKERS_TO_FEED,
    send(lane: Lane, jobs: Job[]) {
      void producer.add(
        lane,
        jobs.map((job) => ({ id: job.key, data: job })),
      );
    },
    // A job leaves its lane only once its report is queued, so the lane is asked first.
    missing: async (lane: Lane, keys: string[]) => producer.missing(REPORTS_QUEUE, await producer.missing(lane, keys)),
    stop() {
      quietUntil = Number.POSITIVE_INFINITY;
      reports.abandon();
      producer.close();
    },
  };
}
