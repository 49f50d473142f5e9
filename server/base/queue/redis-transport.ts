import { type Job, LANE_SLOTS, type QueueName, type Report } from '../../../common/jobs.ts';
import { type Consumer, consume, Producer, REPORTS_QUEUE } from '../../../worker/queue/redis.ts';
import { linkToRedis, type RedisAddress, type RedisLink } from '../../../worker/queue/redis-link.ts';
import { EVICTION_WARNING } from '../../../worker/queue/redis-remedies.ts';
import type { QueueUser, Transport } from './transport.ts';

/** Enough waiting jobs to keep this many workers busy. The rest wait in SQLite, which keeps each sweep small. */
const WORKERS_TO_FEED = 16;
const REPORTS_AT_ONCE = 64;

/** Until Redis first answers it drops what it is sent, as it does during any outage. */
export function connectToRedis(address: RedisAddress, { listener, log, onRedisError }: QueueUser): Transport {
  const stopping = new AbortController();
  let producer: Producer | undefined;
  let reports: Consumer | undefined;

  const begin = (link: RedisLink): void => {
    if (link.facts.mayEvict) log.warn(EVICTION_WARNING);
    producer = new Producer(link);
    producer.client.on('ready', () => listener.onConnected());
    reports = consume<Report>(link, REPORTS_QUEUE, REPORTS_AT_ONCE, listener.onReport);
  };
  const onError = (error: Error): void => {
    if (!stopping.signal.aborted) onRedisError(error);
  };
  linkToRedis(address, onError, stopping.signal).then(begin, onError);

  return {
    kind: 'redis',
    quickWindow: LANE_SLOTS.quick * WORKERS_TO_FEED,
    send(queue: QueueName, jobs: Job[]) {
      void producer?.add(
        queue,
        jobs.map((job) => ({ id: job.key, data: job })),
      );
    },
    cancelJob: (key: string) => producer?.cancelJob(key),
    // A job leaves its queue only once its report is queued, so the job's queue is asked first.
    missing: async (queue: QueueName, keys: string[]) =>
      producer ? producer.missing(REPORTS_QUEUE, await producer.missing(queue, keys)) : [],
    stop() {
      stopping.abort();
      reports?.abandon();
      producer?.close();
    },
  };
}
