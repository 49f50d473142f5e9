import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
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
export async function startRedis(port) {
  const child = spawn(installed.Redis, ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], { cwd: tmpdir() });
  let log = '';
  child.stdout.on('data', (chunk) => {
    log += chunk;
  });
  const ended = once(child, 'close');
  await until('Redis', () => /ready to accept/i.test(log));
  return { child, url: `redis://127.0.0.1:${port}`, stop: () => (child.kill('SIGKILL') && ended) || ended };
}
