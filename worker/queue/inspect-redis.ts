import { Redis, type RedisOptions } from 'ioredis';

const WAIT_MS = 3000;

export interface RedisFacts {
  /** What the URL says. */
  options: RedisOptions;
  isCluster: boolean;
  /** A cluster's nodes. Empty for a cluster of one, which does not know its address and is used like a single Redis. */
  nodes: { host: string; port: number }[];
  /** Null for a Redis older than 6.2, which does not report it here. */
  version: string | null;
  /** Whether Redis may evict keys. Null if this user may not ask. */
  mayEvict: boolean | null;
}

/** Asks once, and fails with the cause. A command that this user may not run is done without. */
export async function inspectRedis(url: string): Promise<RedisFacts> {
  const redis = new Redis(url, {
    lazyConnect: true,
    enableReadyCheck: false,
    retryStrategy: () => null,
    connectTimeout: WAIT_MS,
    commandTimeout: WAIT_MS,
  });
  // A command that fails for want of a connection says only that.
  let cause: Error | undefined;
  redis.on('error', (error: Error) => {
    cause ??= error;
  });
  const unlessRefused = (error: Error): null => {
    if (cause || error.name !== 'ReplyError') throw cause ?? error;
    return null;
  };
  try {
    const hello = await redis.hello().catch(unlessRefused);
    const memory = await redis.info('memory').catch(unlessRefused);
    const field = (name: string): string | null => hello && String(hello[hello.indexOf(name) + 1]);
    const isCluster = field('mode') === 'cluster';
    const slots = isCluster ? await redis.cluster('SLOTS').catch(unlessRefused) : null;
    if (slots?.length === 0) throw new Error('CLUSTERDOWN No slot is served');
    return {
      options: redis.options,
      isCluster,
      nodes: (slots ?? [])
        .flatMap(([, , ...servers]) => servers)
        .flatMap(([host, port]) => (host ? { host, port } : [])),
      version: field('version'),
      mayEvict: memory === null ? null : /^maxmemory_policy:(?!noeviction)/m.test(memory),
    };
  } finally {
    redis.disconnect();
  }
}
