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

/** Each write wakes Redis, which costs more than a command does, so commands that arise together go together. */
class BatchingRedis extends Redis {
  override sendCommand(...command: Parameters<Redis['sendCommand']>): unknown {
    const { stream } = this;
    if (this.status === 'ready' && !stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return super.sendCommand(...command);
  }
}

function connect(url: string, options: Omit<RedisOptions, 'replyMapping'>, onError: OnError): Redis {
  const retryStrategy = (tries: number): number => Math.min(tries * 25, 1000);
  return new BatchingRedis(url, { retryStrategy, ...options }).on('error', onError);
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

  /** The ids that the queue does not hold. While Redis cannot be asked, none is known to be missing. */
  async missing(name: string, ids: string[]): Promise<string[]> {
    if (this.client.status !== 'ready') return [];
    const held = await Promise.all(ids.map((id) => this.client.exists(this.queue(name).toKey(id)))).catch(() => null);
    return held ? ids.filter((_, index) => held[index] === 0) : [];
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

export interface Consumer {
  /** Ends once the jobs in hand are done. It hangs while Redis is down, so it needs a timer. */
  finish(): Promise<void>;
  /** Ends now. Unfinished jobs are sent again. */
  abandon(): void;
}

export function consume<Data>(
  address: RedisAddress,
  name: string,
  concurrency: number,
  handle: (data: Data) => Promise<void>,
  onError: OnError,
): Consumer {
  const connection = connect(address.url, { maxRetriesPerRequest: null }, onError);
  const worker = new Worker<Data>(name, (job) => handle(job.data), {
    connection,
    prefix: address.prefix,
    concurrency,
    // A killed worker's job is dropped within about six seconds rather than BullMQ's sixty. The server then counts
    // the loss, and sends it again.
    lockDuration: 4000,
    stalledInterval: 1000,
    maxStalledCount: 0,
    runRetryDelay: 1000,
  }).on('error', onError);
  return {
    finish: () => worker.close(),
    abandon() {
      worker.close(true).catch(onError);
      connection.disconnect();
    },
  };
}
