import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { version } from '../common/package-root.ts';
import { readSettings, wholeNumber } from '../server/base/settings.ts';
import { makeOurFilesPrivate, STILL_OPEN } from '../server/base/storage/private-files.ts';
import { askServer, type ServerAddress, ShutOut } from '../worker/blobs/remote-blobs.ts';
import { createWorker } from '../worker/create-worker.ts';
import { inspectRedis } from '../worker/queue/inspect-redis.ts';
import { explainRedisError } from '../worker/queue/redis-remedies.ts';
import { workFromRedis } from '../worker/queue/work-from-redis.ts';
import { UsageError } from './errors.ts';
import { untilInterrupted } from './signals.ts';

const GREET_EVERY_MS = 10_000;
const MAX_STOP_MS = 10_000;

function required(name: string, what: string): string {
  const value = process.env[name]?.trim();
  if (value) return value;
  throw new UsageError(`Set ${name} to ${what}.`);
}

/** Returns the prefix of the server's queues. Throws a UsageError if this worker must not work for that server. */
async function greet(server: ServerAddress): Promise<string> {
  const reply = (await (await askServer(server, '/hello')).json()) as { version?: string; prefix: string | null };
  if (reply.version !== version) {
    throw new UsageError(
      `The server runs Linejudge ${reply.version}, and this worker ${version}. Install the same version here.`,
    );
  }
  if (!reply.prefix)
    throw new UsageError('The server has a queue of its own. Start it with the same REDIS_URL as this worker.');
  return reply.prefix;
}

export async function worker(): Promise<number> {
  const url = required('REDIS_URL', "the server's Redis, such as redis://:password@10.0.0.1:6379");
  const server = {
    url: required('LINEJUDGE_SERVER', "the server's address, such as https://judge.example.org").replace(/\/+$/, ''),
    token: required('LINEJUDGE_WORKER_TOKEN', 'the worker token from Admin → Workers'),
  };
  const log = pino({ level: readSettings(process.env).logLevel }, process.stderr);
  const interrupted = untilInterrupted();
  const prefix = await greet(server).catch((error: Error) => {
    throw new UsageError(error.message);
  });

  await inspectRedis(url).catch((error: Error) => {
    throw new UsageError(explainRedisError(error));
  });

  const redis = { url, prefix };
  const remote = { server, cacheBytes: wholeNumber(process.env, 'LINEJUDGE_CACHE_MIB', 2048) * 2 ** 20 };
  const folder = resolve(process.env.LINEJUDGE_CACHE || 'worker-cache');
  const paths = makeOurFilesPrivate(folder);
  if (paths.length > 0) log.warn({ paths }, STILL_OPEN);
  const created = await createWorker({ folder, remote, redis });
  let quietUntil = 0;
  const working = workFromRedis(redis, created, (error) => {
    if (Date.now() > quietUntil) log.warn(`${explainRedisError(error)} Trying again.`);
    quietUntil = Math.max(quietUntil, Date.now() + GREET_EVERY_MS);
  });
  const { isolated, languages } = created.status;
  console.log(
    `Working for ${server.url} through REDIS_URL, ${isolated ? 'with' : 'without'} isolation, in: ${languages.join(', ')}. It should now appear under Admin → Workers.`,
  );

  // After an upgrade the server uses other queues, and this worker would idle unnoticed.
  setInterval(() => {
    greet(server).catch((error: Error) => {
      const isFinal = error instanceof UsageError || error instanceof ShutOut;
      log[isFinal ? 'fatal' : 'warn'](error.message);
      if (isFinal) process.exit(2);
    });
  }, GREET_EVERY_MS);

  await interrupted;
  await Promise.race([working.then((finish) => finish()), sleep(MAX_STOP_MS)]);
  return process.exit(0);
}
