import { type Job, LANE_SLOTS, type Lane, type Report } from '../../../common/jobs.ts';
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
    window: (lane: Lane) => LANE_SLOTS[lane] * WORKERS_TO_FEED,
    send(lane: Lane, jobs: Job[]) {
      void producer?.add(
        lane,
        jobs.map((job) => ({ id: job.key, data: job })),
      );
    },
    callOff: (key: string) => producer?.callOff(key),
    // A job leaves its lane only once its report is queued, so the lane is asked first.
    missing: async (lane: Lane, keys: string[]) =>
      producer ? producer.missing(REPORTS_QUEUE, await producer.missing(lane, keys)) : [],
    stop() {
      stopping.abort();
      reports?.abandon();
      producer?.close();
    },
  };
}
