import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import which from 'which';
import { descendantsOf, isAlive, startCommand, until } from '../support/command.ts';
import { installedDataFolder, scratchFolder } from '../support/judge.ts';
import { lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';
import { Rig } from './rig.ts';

describe.skipIf(lacks('Redis', 'C and C++') || process.platform !== 'linux')('workers on other machines', () => {
  const workers = [];
  let rig;
  let token;
  let localWorker;

  function startWorker(env = {}, options = {}) {
    const cache = scratchFolder();
    const settings = {
      REDIS_URL: rig.redis.url,
      LINEJUDGE_SERVER: rig.server.url,
      LINEJUDGE_WORKER_TOKEN: token,
      LINEJUDGE_CACHE: cache,
    };
    const worker = {
      ...startCommand(['worker'], { env: { ...settings, LINEJUDGE_CACHE_MIB: '1', ...env }, ...options }),
      cache,
    };
    workers.push(worker);
    return worker;
  }
  const joined = async (worker) =>
    (await until('a worker to join', () => worker.output().includes('Working for'))) && worker;
  const cachedBytes = ({ cache }) =>
    readdirSync(join(cache, 'blobs'), { recursive: true })
      .map((name) => statSync(join(cache, 'blobs', name)))
      .reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);

  beforeAll(async () => {
    rig = await Rig.start(installedDataFolder(), { PATH: scratchFolder() });
    ({ token } = (await rig.admin.api('POST', '/worker-token')).body);
    await rig.admin.api('PATCH', '/contests/practice', { submissionsPerMinute: 1000 });
    // With the server's own worker stopped, every job must travel.
    localWorker = descendantsOf(rig.server.child.pid).find(({ command }) => command.includes('local-process')).pid;
    process.kill(localWorker, 'SIGSTOP');
  });
  afterAll(async () => {
    for (const { child } of workers) child.kill('SIGKILL');
    if (isAlive(localWorker)) process.kill(localWorker, 'SIGCONT');
    await rig.stop();
  });

  it('turns away a wrong token, a Redis that is not there, and another version', async () => {
    expect(await startWorker({ REDIS_URL: join(scratchFolder(), 'none.sock') }).ended).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('Check REDIS_URL'),
    });
    expect(await startWorker({ LINEJUDGE_WORKER_TOKEN: rig.admin.token }).ended).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('worker token'),
    });

    const other = scratchFolder();
    cpSync('dist', join(other, 'dist'), { recursive: true });
    mkdirSync(join(other, 'migrations'));
    symlinkSync(join(process.cwd(), 'node_modules'), join(other, 'node_modules'));
    writeFileSync(
      join(other, 'package.json'),
      readFileSync('package.json', 'utf8').replace(/"version": ".*"/, '"version": "0.0.1"'),
    );
    const older = await startWorker({}, { command: join(other, 'dist/cli/main.js') }).ended;
    expect(older).toMatchObject({ code: 2, stderr: expect.stringContaining('Install the same version') });
  });

  it('share the work from separate folders, and one without a compiler spoils no job', async () => {
    await joined(startWorker({ PATH: `${which.sync('gcc').replace(/\/gcc$/, '')}` }));
    await joined(startWorker({ PATH: scratchFolder() }));
    const solver = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }';
    const tests = await makeProblem(rig, 'twice', { solver: [solver, 's.c'] }, { a: '1', b: '2', c: '3', d: '4' });
    expect(Object.values(tests).map(({ state }) => state)).toEqual(Array(4).fill('ready'));
    expect(await rig.admin.answers('twice')).toEqual({ a: '2\n', b: '4\n', c: '6\n', d: '8\n' });
  });

  it('keep their caches within the bound, and may leave mid-contest', async () => {
    const { large } = await rig.admin.answers('sahara');
    const submit = (blanks) => rig.admin.submit('practice/sahara', { large: large + ' '.repeat(blanks) });
    const [first, second] = workers.slice(-2);
    for (let blanks = 1; blanks <= 10; blanks++) expect((await submit(blanks)).verdict).toBe('accepted');
    await expect.poll(() => [first, second].map((worker) => cachedBytes(worker) <= 2 ** 20)).toEqual([true, true]);

    first.child.kill('SIGTERM');
    expect((await first.ended).code).toBe(0);
    expect((await submit(11)).verdict).toBe('accepted');
  });

  it("let a small upload, and another's large one, pass one contestant's huge ones", async () => {
    const hog = await rig.admin.newContestant('hog');
    const ada = await rig.admin.newContestant('ada');
    await rig.redis.stop();
    const huge = [];
    for (const extra of [1, 2, 3, 4])
      huge.push(await hog.send('practice/sahara', { small: [`${'x\n'.repeat(4e6)}${extra}`, 'x'] }));
    const others = [
      await ada.send('practice/sahara', { small: ['x', 'x'] }),
      await ada.send('practice/sahara', { tricky: ['x'.repeat(3e6), 'x'] }),
    ];
    await rig.startRedis();
    for (const reply of others) await ada.verdictOf(reply);
    expect((await hog.api('GET', `/submissions/${huge.at(-1).body.id}`)).body.status).toBe('pending');
  });
});
