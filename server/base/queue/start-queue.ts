import type { ChildProcess } from 'node:child_process';
import which from 'which';
import { version } from '../../../common/package-root.ts';
import { forkWorker } from '../../../worker/fork-worker.ts';
import { explainRedisError } from '../../../worker/queue/redis-remedies.ts';
import type { App } from '../app.ts';
import { siteSetting } from '../database/site-settings.ts';
import type { Settings } from '../settings.ts';
import { SetupError } from '../setup-error.ts';
import { EmbeddedTransport } from './embedded-transport.ts';
import { startPrivateRedis } from './private-redis.ts';
import { supervise } from './supervise.ts';
import type { QueueUser, Transport } from './transport.ts';

const QUIET_MS = 3000;

export type QueueChoice =
  | { kind: 'redis'; description: string; server: { url: string } | { executable: string } }
  | { kind: 'embedded'; description: string };

export function chooseQueue({ queue, redisUrl }: Settings): QueueChoice {
  if (queue === 'embedded') return { kind: 'embedded', description: 'embedded, as LINEJUDGE_QUEUE asks' };
  if (redisUrl) {
    const withoutPassword = redisUrl.replace(/\?.*/, '').replace(/\/\/.*@/, '//');
    return { kind: 'redis', description: `BullMQ on Redis at ${withoutPassword}`, server: { url: redisUrl } };
  }
  for (const name of process.platform === 'win32' ? [] : ['redis-server', 'valkey-server']) {
    const executable = which.sync(name, { nothrow: true });
    if (executable) return { kind: 'redis', description: `BullMQ on a private ${name}`, server: { executable } };
  }
  if (queue === 'redis')
    throw new SetupError('LINEJUDGE_QUEUE asks for Redis, but none was found. Install redis-server, or set REDIS_URL.');
  return { kind: 'embedded', description: 'embedded, as no Redis was found' };
}

/** The URL of a Redis that is not our own. */
export function sharedRedisOf(choice: QueueChoice): string | null {
  return choice.kind === 'redis' && 'url' in choice.server ? choice.server.url : null;
}

/** The prefix separates judges that share a Redis, and hides jobs from workers of another version. */
export function queuePrefix({ db }: App): string {
  return `linejudge-${siteSetting(db, 'installation')}-${version}`;
}

/** Starts the queue and the local worker, and returns the function that ends them. */
export async function startQueue(app: App, choice: QueueChoice): Promise<() => Promise<void>> {
  const { dispatcher, log, settings } = app;
  // A private Redis takes a moment to start, and an outage repeats its error many times a second.
  let quietUntil = performance.now() + QUIET_MS;
  const { transport, stop } = await openQueue(choice, {
    folder: settings.dataFolder,
    prefix: queuePrefix(app),
    listener: dispatcher,
    log,
    onRedisError(error) {
      if (performance.now() < quietUntil) return;
      quietUntil = performance.now() + 10 * QUIET_MS;
      log.warn(`${explainRedisError(error)} Uploads are kept, and judged when it is back.`);
    },
  });
  dispatcher.start(transport);
  return stop;
}

/** `stop` ends the processes that it started. */
export async function openQueue(
  choice: QueueChoice,
  user: QueueUser,
): Promise<{ transport: Transport; stop(): Promise<void> }> {
  const { folder, prefix, listener, log } = user;
  const local = { folder, remote: null };
  const keepRunning = (start: () => ChildProcess) =>
    supervise('local worker', log, start, (worker) => worker.kill('SIGKILL'));

  if (choice.kind === 'embedded') {
    const transport = new EmbeddedTransport(listener);
    return { transport, stop: keepRunning(() => transport.attach(forkWorker({ ...local, redis: null }))) };
  }

  const server =
    'url' in choice.server ? { ...choice.server, stop: null } : startPrivateRedis(choice.server.executable, log);
  const redis = { url: server.url, prefix };
  const stopWorker = keepRunning(() => forkWorker({ ...local, redis }));
  const { connectToRedis } = await import('./redis-transport.ts');
  return {
    transport: connectToRedis(redis, user),
    async stop() {
      await stopWorker();
      await server.stop?.();
    },
  };
}
