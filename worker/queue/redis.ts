import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import { backOff, type Client, linkToRedis, PAUSE_MS, type RedisAddress, type RedisLink } from './redis-link.ts';

export const REPORTS_QUEUE = 'reports';
const CANCELLATION_SECONDS = 600;

/** BullMQ's check runs INFO, which many users may not, and a queue that has failed it once never recovers. */
const sharedOptions = ({ prefix }: RedisLink) => ({ prefix, skipVersionCheck: true });

/** Adds jobs without ever waiting on a Redis that is down or frozen. What it cannot add, the server's sweep sends again. */
export class Producer {
  readonly client: Client;
  private readonly queues = new Map<string, Queue>();
  private wasRefused = false;

  constructor(private readonly link: RedisLink) {
    // Each new connection has everything sent again, so one that follows a refusal must not come at once.
    const retryStrategy = (tries: number): number => (this.wasRefused ? PAUSE_MS : backOff(tries));
    this.client = link.connect({ enableOfflineQueue: false, commandTimeout: 5000, retryStrategy });
    this.client.on('ready', () => {
      this.wasRefused = false;
    });
    // A queue that failed while starting keeps rejecting, so each connection starts with new ones.
    this.client.on('close', () => {
      for (const queue of this.queues.values()) queue.close().catch(link.onError);
      this.queues.clear();
    });
  }

  /** Adding an id that is still queued or running does nothing. Resolves to whether Redis took the jobs. */
  async add(name: string, jobs: { id: string; data: unknown }[]): Promise<boolean> {
    if (this.client.status !== 'ready') return false;
    const queue = this.queue(name);
    // A finished job that stayed would block its id, and with it every later sweep.
    const options = { removeOnComplete: true, removeOnFail: true };
    try {
      await Promise.all(jobs.map(({ id, data }) => queue.add(name, data, { ...options, jobId: id })));
      return true;
    } catch (error) {
      this.link.onError(error as Error);
      this.wasRefused = true;
      if (this.client.status === 'ready') this.client.disconnect(true);
      return false;
    }
  }

  /** The ids that the queue does not hold. While Redis cannot be asked, none is known to be missing. */
  async missing(name: string, ids: string[]): Promise<string[]> {
    if (this.client.status !== 'ready') return [];
    const held = await Promise.all(ids.map((id) => this.client.exists(this.queue(name).toKey(id)))).catch(() => null);
    return held ? ids.filter((_, index) => held[index] === 0) : [];
  }

  /** If Redis does not take the cancellation, the job simply runs to its end. */
  cancelJob(id: string): void {
    this.client.set(`${this.link.prefix}:called-off:${id}`, 1, 'EX', CANCELLATION_SECONDS).catch(() => {});
  }

  async isCancelled(id: string): Promise<boolean> {
    return (await this.client.exists(`${this.link.prefix}:called-off:${id}`).catch(() => 0)) === 1;
  }

  close(): void {
    this.client.disconnect();
  }

  private queue(name: string): Queue {
    const queue =
      this.queues.get(name) ??
      new Queue(name, {
        connection: this.client,
        ...sharedOptions(this.link),
        streams: { events: { maxLen: 100 } },
      }).on('error', this.link.onError);
    this.queues.set(name, queue);
    return queue;
  }
}

/** BullMQ waits before it tries again only where the connection failed, so a full or read-only Redis makes it spin. */
class PatientWorker<Data> extends Worker<Data> {
  protected override moveToActive(token: string, name?: string) {
    return super.moveToActive(token, name).catch(async (error: unknown) => {
      this.emit('error', error as Error);
      await this.delay();
      throw error;
    });
  }

  override delay(...[milliseconds = PAUSE_MS, abort]: Parameters<Worker['delay']>): Promise<void> {
    return super.delay(milliseconds, abort);
  }
}

export interface Consumer {
  /** Ends once the jobs in hand are done. It hangs while Redis is down, so it needs a timer. */
  finish(): Promise<void>;
  /** Ends now. Unfinished jobs are sent again. */
  abandon(): void;
}

export function consume<Data>(
  link: RedisLink,
  name: string,
  concurrency: number,
  handle: (data: Data) => Promise<void>,
): Consumer {
  const connection = link.connect({ maxRetriesPerRequest: null, retryStrategy: backOff });
  const worker = new PatientWorker<Data>(name, (job) => handle(job.data), {
    connection,
    ...sharedOptions(link),
    concurrency,
    // A killed worker's job is dropped within about six seconds rather than BullMQ's sixty. The server then counts
    // the loss, and sends it again.
    lockDuration: 4000,
    stalledInterval: 1000,
    maxStalledCount: 0,
    runRetryDelay: PAUSE_MS,
  }).on('error', link.onError);
  return {
    finish: () => worker.close(),
    abandon() {
      worker.close(true).catch(link.onError);
      connection.disconnect();
    },
  };
}

/** Removes what queues that are no longer used have left, as far as Redis allows. */
export async function removeQueues(address: RedisAddress, names: string[]): Promise<void> {
  const link = await linkToRedis(address, () => {}, AbortSignal.timeout(5000)).catch(() => null);
  if (!link) return;
  const connection = link.connect({ commandTimeout: 5000, retryStrategy: backOff });
  const remove = async (name: string): Promise<void> => {
    const queue = new Queue(name, { connection, ...sharedOptions(link), skipMetasUpdate: true });
    await queue.on('error', link.onError).obliterate({ force: true });
  };
  await Promise.race([Promise.allSettled(names.map(remove)), sleep(5000, null, { ref: false })]);
  connection.disconnect();
}
