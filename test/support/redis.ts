import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { Redis } from 'ioredis';
import { until } from './command.ts';
import { installed } from './needs.ts';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A Redis on loopback, such as an organiser would name in REDIS_URL. */
export async function startRedis(port, options = []) {
  const child = spawn(installed.Redis, ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...options], {
    cwd: tmpdir(),
  });
  let log = '';
  child.stdout.on('data', (chunk) => {
    log += chunk;
  });
  const ended = once(child, 'close');
  await until('Redis', () => /ready to accept/i.test(log));
  const url = `redis://127.0.0.1:${port}`;
  return {
    child,
    port,
    url,
    async call(...command) {
      const client = new Redis(url);
      return client.call(...command).finally(() => client.disconnect());
    },
    stop: () => (child.kill('SIGKILL') && ended) || ended,
  };
}
