import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { descendantsOf, isAlive, serve, until } from '../support/command.ts';
import { freePort, startRedis } from '../support/redis.ts';

/** A real server, worker and Redis, each of which can be hurt. */
export class Rig {
  static async start(data, env = {}) {
    const rig = Object.assign(new Rig(), { data, redisPort: await freePort() });
    rig.redis = await startRedis(rig.redisPort);
    rig.env = {
      LINEJUDGE_DATA: data,
      PORT: `${await freePort()}`,
      REDIS_URL: rig.redis.url,
      LINEJUDGE_ADMIN_PASSWORD: ADMIN_PASSWORD,
      ...env,
    };
    await rig.startServer();
    await rig.server.ready();
    rig.admin = await Client.signedIn(rig.server.url, 'admin', ADMIN_PASSWORD);
    return rig;
  }

  async startServer() {
    this.server = await serve(this.env);
  }

  async startRedis() {
    this.redis = await startRedis(this.redisPort);
  }

  /** Fails unless everything that the server had started goes with it. */
  async killServer() {
    const started = descendantsOf(this.server.child.pid);
    this.server.child.kill('SIGKILL');
    await this.server.ended;
    await until("the killed server's processes to end", () => !started.some(({ pid }) => isAlive(pid)), 10_000);
  }

  async killWorker() {
    const worker = await until('a worker', () =>
      descendantsOf(this.server.child.pid).find(({ command }) => command.includes('local-process')),
    );
    process.kill(worker.pid, 'SIGKILL');
  }

  async freezeRedis(ms) {
    this.redis.child.kill('SIGSTOP');
    await sleep(ms);
    this.redis.child.kill('SIGCONT');
  }

  async stop() {
    await this.server.pressCtrlC();
    await this.redis.stop();
  }
}

/** Mounts a small disk of its own on an empty folder, and returns the function that unmounts it; null without the right to. */
export function mountSmallDisk(folder, mebibytes) {
  try {
    execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${mebibytes}m`, 'tmpfs', folder], { stdio: 'ignore' });
    return () => execFileSync('umount', ['--lazy', folder]);
  } catch {
    return null;
  }
}
