import { HEARTBEAT_MS, type Job, LANE_SLOTS, LANES, QUEUES, type Report, SPARE_JOBS } from '../../common/jobs.ts';
import type { Worker } from '../create-worker.ts';
import { consume, Producer, REPORTS_QUEUE } from './redis.ts';
import { linkToRedis, type OnError, type RedisAddress } from './redis-link.ts';

/** How often the worker asks whether a running job has been cancelled. */
const ASK_EVERY_MS = 1000;

/** Takes jobs from every lane and sends their outcomes back. The returned function finishes those in hand, and stops. */
export async function workFromRedis(
  address: RedisAddress,
  worker: Worker,
  onError: OnError,
): Promise<() => Promise<unknown>> {
  const link = await linkToRedis(address, onError);
  const producer = new Producer(link);
  const send = (id: string, data: Report): Promise<boolean> => producer.add(REPORTS_QUEUE, [{ id, data }]);

  const beat = (): void => void send(`heartbeat-${worker.status.id}`, worker.heartbeat());
  producer.client.on('ready', beat);
  setInterval(beat, HEARTBEAT_MS);

  const work = async (job: Job): Promise<void> => {
    const asking = setInterval(
      async () => (await producer.isCancelled(job.key)) && worker.cancelJob(job.key),
      ASK_EVERY_MS,
    );
    const outcome = await worker.handle(job).finally(() => clearInterval(asking));
    await send(job.key, { kind: 'outcome', key: job.key, outcome });
  };
  const ofAnyLane = SPARE_JOBS * LANES.length;
  const atOnce = { ...LANE_SLOTS, spare: ofAnyLane, isolated: ofAnyLane };
  const queues = QUEUES.filter((name) => name !== 'isolated' || worker.status.isolated);
  const consumers = queues.map((name) => consume(link, name, atOnce[name], work));
  return () => Promise.all(consumers.map((consumer) => consumer.finish()));
}
