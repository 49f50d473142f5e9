import { Redis } from 'ioredis';
import { UsageError } from './errors.ts';

const WAIT_MS = 3000;

/** Asks once, and fails with the cause where a worker or the server would keep trying. */
export async function redisInfo(url: string): Promise<string> {
  const options = {
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: WAIT_MS,
    commandTimeout: WAIT_MS,
  };
  let cause = 'no answer';
  const redis = new Redis(url, options).on('error', (error: Error) => {
    cause = error.message || error.name;
  });
  const info = await redis.info().catch(() => null);
  redis.disconnect();
  if (info) return info;
  throw new UsageError(`Redis cannot be used (${cause}). Check REDIS_URL, and that Redis is running.`);
}
