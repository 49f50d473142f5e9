import which from 'which';
import { siteSetting } from '../database/site-settings.ts';
import type { Judge } from '../judge.ts';
import type { Settings } from '../settings.ts';
import { EmbeddedTransport } from './embedded-transport.ts';
import { startLocalWorker } from './local-worker.ts';
import { startPrivateRedis } from './private-redis.ts';

export type QueueChoice =
  | { kind: 'redis'; description: string; server: { url: string } | { executable: string } }
  | { kind: 'embedded'; description: string };

export function chooseQueue({ embeddedQueue, redisUrl }: Settings): QueueChoice {
  if (embeddedQueue) return { kind: 'embedded', description: 'embedded, as LINEJUDGE_QUEUE asks' };
  if (redisUrl) {
    const withoutPassword = redisUrl.replace(/\/\/.*@/, '//').replace(/\?.*/, '');
    return { kind: 'redis', description: `BullMQ on Redis at ${withoutPassword}`, server: { url: redisUrl } };
  }
  for (const name of process.platform === 'win32' ? [] : ['redis-server', 'valkey-server']) {
    const executable = which.sync(name, { nothrow: true });
    if (executable) return { kind: 'redis', description: `BullMQ on a private ${name}`, server: { executable } };
  }
  return { kind: 'embedded', description: 'embedded, as no Redis was found' };
}

/** Starts the queue and the local worker, and returns the function that ends them. */
export async function startQueue(judge: Judge, choice: QueueChoice): Promise<() => Promise<void>> {
  const { dispatcher, log, settings } = judge;
  const { dataFolder } = settings;

  if (choice.kind === 'embedded') {
    const transport = new EmbeddedTransport(dispatcher);
    dispatcher.start(transport);
    return startLocalWorker({ dataFolder, redis: null }, log, (worker) => transport.attach(worker));
  }

  const server =
    'url' in choice.server ? { ...choice.server, stop: null } : startPrivateRedis(choice.server.executable, log);
  const redis = { url: server.url, prefix: `linejudge-${siteSetting(judge.db, 'installation')}` };
  const stopWorker = startLocalWorker({ dataFolder, redis }, log, () => {});
  const { connectToRedis } = await import('./redis-transport.ts');
  dispatcher.start(connectToRedis(redis, dispatcher, log));
  return async () => {
    await stopWorker();
    await server.stop?.();
  };
}
