import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { inspectRedis, type RedisFacts } from './inspect-redis.ts';

/** The longest wait before trying Redis again, and the wait after it has refused a command. */
export const PAUSE_MS = 1000;

export interface RedisAddress {
  /** A redis:// or rediss:// URL, or the path of a Unix socket. */
  url: string;
  /** Keeps judges that share one Redis apart. */
  prefix: string;
}

export type OnError = (error: Error) => void;

export type Client = Redis | Cluster;

type ClientOptions = Pick<RedisOptions, 'enableOfflineQueue' | 'commandTimeout' | 'maxRetriesPerRequest'> & {
  retryStrategy(tries: number): number;
};

/** A Redis that has answered, so that it is known how to speak to it. */
export interface RedisLink {
  facts: RedisFacts;
  prefix: string;
  onError: OnError;
  connect(options: ClientOptions): Client;
}

export const backOff = (tries: number): number => Math.min(tries * 25, PAUSE_MS);

function connectToOne(url: string, options: ClientOptions): Client {
  return new Redis(url, {
    ...options,
    // The ready check runs INFO, which many Redis users may not run.
    enableReadyCheck: false,
    // After a failover, the same name may lead to the new primary.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  });
}

function connectToCluster(facts: RedisFacts, options: ClientOptions): Client {
  const { host, port, username, password, tls } = facts.options;
  const { retryStrategy, enableOfflineQueue = true, ...ofEachNode } = options;
  // A new connection starts from this list alone, and the node in the URL may be the one that has failed.
  return new Cluster([{ host, port }, ...facts.nodes], {
    clusterRetryStrategy: retryStrategy,
    // Every try reads the whole map of slots again.
    retryDelayOnFailover: PAUSE_MS,
    retryDelayOnClusterDown: PAUSE_MS,
    maxRedirections: 3,
    enableOfflineQueue,
    enableReadyCheck: false,
    // A certificate names the host, not its address.
    dnsLookup: (name, found) => found(null, name),
    redisOptions: { username, password, tls, enableReadyCheck: false, ...ofEachNode },
  });
}

/** Keeps trying until Redis answers. It rejects only once `stopped` is aborted. */
export async function linkToRedis(
  { url, prefix }: RedisAddress,
  onError: OnError,
  stopped?: AbortSignal,
): Promise<RedisLink> {
  for (let tries = 1; ; tries++) {
    const facts = await inspectRedis(url).catch(onError);
    stopped?.throwIfAborted();
    if (facts) {
      return {
        facts,
        // A script's keys must share a slot of a cluster.
        prefix: facts.isCluster ? `{${prefix}}` : prefix,
        onError,
        connect: (options) =>
          (facts.nodes.length > 0 ? connectToCluster(facts, options) : connectToOne(url, options)).on('error', onError),
      };
    }
    await sleep(backOff(tries), null, { signal: stopped });
  }
}
