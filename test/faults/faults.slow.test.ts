import { cpSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { descendantsOf, isAlive, runCommand, serve, until } from '../support/command.ts';
import { installedDataFolder, scratchFolder } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';
import { FAULTS, pathWithoutIsolation, seededRandom } from './faults.ts';
import { mountSmallDisk, Rig } from './rig.ts';
import { Traffic } from './traffic.ts';

const cannotRun = lacks('Redis') || process.platform !== 'linux';

describe.skipIf(cannotRun)('under a stream of uploads, every one gets its verdict after we', () => {
  let rig;
  let traffic;
  let unmount;

  beforeAll(async () => {
    const data = scratchFolder();
    unmount = mountSmallDisk(data, 64);
    cpSync(installedDataFolder(), data, { recursive: true });
    rig = await Rig.start(data, { PATH: pathWithoutIsolation(scratchFolder()) });
    traffic = await Traffic.start(rig, seededRandom(3), 3, 100);
  });
  afterAll(async () => {
    await traffic?.stop();
    await rig?.stop();
    unmount?.();
  });

  for (const [name, fault] of Object.entries(FAULTS)) {
    it(name, async ({ skip }) => {
      skip(name === 'fill the disk' && !unmount, 'it needs the right to mount a tmpfs');
      // A failed check leaves it paused, and every later test would wait in vain.
      traffic.paused = false;
      await traffic.flows(3);
      await fault(rig, traffic);
      await traffic.recovers();
      await traffic.standingsMatch();
      expect([...traffic.refusals.keys()].filter((code) => code !== 'unreachable' && code !== 'disk-full')).toEqual([]);
    });
  }
});

describe.skipIf(cannotRun)('a server with a private Redis', () => {
  it('starts it again, refuses a second server, and leaves nothing behind when killed', async () => {
    const tools = [installed.Redis, ...['sh', 'mkdir', 'rm'].map((name) => which.sync(name))];
    const env = { LINEJUDGE_DATA: installedDataFolder(), PATH: pathWithoutIsolation(scratchFolder(), tools) };
    const server = await serve(env);
    onTestFinished(() => server.pressCtrlC());
    await server.ready();
    expect(await runCommand(['serve'], { env: { ...env, PORT: '0' } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Another Linejudge'),
    });

    const redis = () =>
      descendantsOf(server.child.pid).find(({ command }) => /^\S*(redis|valkey)-server/.test(command));
    const first = redis();
    process.kill(first.pid, 'SIGKILL');
    const admin = await Client.signedIn(server.url, 'admin', ADMIN_PASSWORD);
    expect((await admin.submit('practice/sahara', { small: 'x' })).verdict).toBe('wrong-answer');
    expect(redis().pid).not.toBe(first.pid);

    const started = descendantsOf(server.child.pid);
    server.child.kill('SIGKILL');
    await until('its processes to end', () => !started.some(({ pid }) => isAlive(pid)));
  });
});
