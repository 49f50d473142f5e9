import { HEARTBEAT_MS, type Job, LANE_SLOTS, LANES, type Outcome, type Report, type WorkerStatus } from '../jobs.ts';
import { consume, Producer, REPORTS_QUEUE, type RedisAddress } from './redis.ts';

/** Takes jobs from every lane and sends their outcomes back on the reports queue, until the process ends. */
export function workFromRedis(
  address: RedisAddress,
  worker: WorkerStatus,
  handle: (job: Job) => Promise<Outcome>,
  onError: (error: Error) => void,
): void {
  const producer = new Producer(address, onError);
  const send = (id: string, data: Report): Promise<boolean> => producer.add(REPORTS_QUEUE, [{ id, data }]);

  const beat = (): void => void send(`heartbeat-${worker.id}`, { kind: 'heartbeat', worker });
  producer.client.on('ready', beat);
  setInterval(beat, HEARTBEAT_MS);

  const work = async (job: Job): Promise<void> => {
    await send(job.key, { kind: 'outcome', key: job.key, outcome: await handle(job) });
  };
  for (const lane of LANES) consume(address, lane, LANE_SLOTS[lane], work, onError);
}
