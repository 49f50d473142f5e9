import { Queue, Worker } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';

export const REPORTS_QUEUE = 'reports';

export interface RedisAddress {
  /** A redis:// or rediss:// URL, or the path of a Unix socket. */
  url: string;
  /** Keeps judges that share one Redis apart. */
  prefix: string;
}

type OnError = (error: Error) => void;

function connect(url: string, options: RedisOptions, onError: OnError): Redis {
  const retryStrategy = (tries: number): number => Math.min(tries * 25, 1000);
  return new Redis(url, { retryStrategy, ...options }).on('error', onError);
}

/** Adds jobs without ever waiting on a Redis that is down or frozen. What it cannot add, the server's sweep sends again. */
export class Producer {
  readonly client: Redis;
  private readonly queues = new Map<string, Queue>();

  constructor(
    private readonly address: RedisAddress,
    private readonly onError: OnError,
  ) {
    this.client = connect(address.url, { enableOfflineQueue: false, commandTimeout: 5000 }, onError);
    // A queue that failed while starting keeps rejecting, so each connection starts with new ones.
    this.client.on('close', () => {
      for (const queue of this.queues.values()) queue.close().catch(onError);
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
      this.onError(error as Error);
      if (this.client.status === 'ready') this.client.disconnect(true);
      return false;
    }
  }

  close(): void {
    this.client.disconnect();
  }

  private queue(name: string): Queue {
    const queue =
      this.queues.get(name) ??
      new Queue(name, {
        connection: this.client,
        prefix: this.address.prefix,
        streams: { events: { maxLen: 100 } },
      }).on('error', this.onError);
    this.queues.set(name, queue);
    return queue;
  }
}

/** Takes jobs from one queue until the returned function is called. */
export function consume<Data>(
  address: RedisAddress,
  name: string,
  concurrency: number,
  handle: (data: Data) => Promise<void>,
  onError: OnError,
): () => void {
  const connection = connect(address.url, { maxRetriesPerRequest: null }, onError);
  const worker = new Worker<Data>(name, (job) => handle(job.data), {
    connection,
    prefix: address.prefix,
    concurrency,
    // A killed worker's job comes back within about ten seconds rather than BullMQ's sixty.
    lockDuration: 6000,
    stalledInterval: 2000,
    runRetryDelay: 1000,
  }).on('error', onError);
  return () => {
    // Closing hangs while Redis is down, so nothing waits for it. Unfinished jobs are sent again.
    worker.close(true).catch(onError);
    connection.disconnect();
  };
}
