import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { descendantsOf, isAlive, runCommand, serve } from '../support/command.ts';
import { installedDataFolder, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { freePort, startRedis } from '../support/redis.ts';

async function judgesAndStops(env, queue, announced) {
  const server = await serve({ LINEJUDGE_DATA: installedDataFolder(), ...env });
  onTestFinished(() => server.pressCtrlC());
  await server.ready();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(server.output()).toMatch(announced);
  expect(server.output()).not.toMatch(/password/);

  const admin = await Client.signedIn(server.url, 'admin', ADMIN_PASSWORD);
  expect((await admin.submit('practice/sahara', await admin.answers('sahara'))).verdict).toBe('accepted');
  expect((await admin.submit('practice/triominos', { small: 'valid\n' })).verdict).toBe('wrong-answer');
  expect((await admin.get('/healthz')).body).toEqual({ ready: true, queue, workers: 1, pending: 0 });

  const started = descendantsOf(server.child.pid);
  if (process.platform === 'linux') expect(started.some(({ command }) => command.includes('local-process'))).toBe(true);
  expect(await server.pressCtrlC()).toMatchObject({ code: 0, stderr: '' });
  await expect.poll(() => started.filter(({ pid }) => isAlive(pid))).toEqual([]);
}

describe('serve', () => {
  it.skipIf(lacks('Redis'))('judges on a private Redis, and Ctrl-C ends every process', () =>
    judgesAndStops({}, 'redis', /BullMQ on a private/),
  );

  it.skipIf(lacks('Redis'))('judges on the Redis in REDIS_URL', async () => {
    const redis = await startRedis(await freePort());
    onTestFinished(() => redis.stop());
    await judgesAndStops({ REDIS_URL: redis.url }, 'redis', `BullMQ on Redis at ${redis.url}`);
  });

  it('judges without Redis where none is found', () =>
    judgesAndStops({ PATH: scratchFolder() }, 'embedded', /no Redis was found/));

  it('says what is wrong with a setting, and exits 2', async () => {
    expect(await runCommand(['serve'], { env: { PORT: 'eighty' } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('PORT is "eighty"'),
    });
  });

  it('refuses a password that garbles REDIS_URL, without printing it', async () => {
    const env = { LINEJUDGE_DATA: installedDataFolder(), PORT: '0', REDIS_URL: 'redis://:hunter/2@127.0.0.1:1' };
    const { code, stdout, stderr } = await runCommand(['serve'], { env });
    expect([code, stderr]).toEqual([2, expect.stringContaining('write / as %2F')]);
    expect(stdout + stderr).not.toContain('hunter');
  });

  it('refuses to do without a Redis that was asked for', async () => {
    const env = { LINEJUDGE_DATA: scratchFolder(), LINEJUDGE_QUEUE: 'redis', PATH: scratchFolder() };
    expect(await runCommand(['serve'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Install redis'),
    });
  });

  it.skipIf(process.platform !== 'linux')(
    'opens to the room by a command with no -- for PowerShell to swallow',
    async () => {
      const taken = createServer().listen(0, '127.0.0.1');
      onTestFinished(() => void taken.close());
      await once(taken, 'listening');
      // Only a judge that listens on every interface finds the port taken.
      const env = { LINEJUDGE_DATA: installedDataFolder(), HOST: '127.0.0.2', PORT: `${taken.address().port}` };
      const options = { command: which.sync('npm'), env, timeout: 30_000 };
      expect((await runCommand(['run', 'lan'], options)).stderr).toContain('is in use');
    },
  );

  it('does not spend the first password on a start that cannot listen', async () => {
    const first = await serve({ LINEJUDGE_DATA: installedDataFolder(), LINEJUDGE_QUEUE: 'embedded' });
    const env = { LINEJUDGE_DATA: scratchFolder(), LINEJUDGE_QUEUE: 'embedded', PORT: new URL(first.url).port };
    expect(await runCommand(['serve'], { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is in use'),
    });
    await first.pressCtrlC();

    const second = await serve(env);
    onTestFinished(() => second.pressCtrlC());
    expect(second.output()).toMatch(/Sign in as admin with the password \S{19}\n/);
  });
});

describe('solve', () => {
  it('reads an input as Windows saves it', async () => {
    const [input, answer] = ['in', 'ans'].map((type) =>
      readFileSync(`problems/triominos/data/sample/sample.${type}`, 'utf8'),
    );
    const saved = Buffer.from(`\ufeff${input.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(await runCommand(['solve', 'problems/triominos'], { input: saved })).toMatchObject({
      code: 0,
      stdout: answer,
    });
  });

  it('exits 1 for an invalid input and 2 for a wrong call', async () => {
    const invalid = await runCommand(['solve', 'problems/sahara'], { input: '1 2 3\n0\n' });
    expect(invalid).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('Line 1') });
    expect((await runCommand(['solve', 'no-such-folder'])).code).toBe(2);
    expect((await runCommand(['solve'])).code).toBe(2);
  });
});
