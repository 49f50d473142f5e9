import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:http2';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { packageRoot } from '../../common/package-root.ts';
import { latestOf, launchBrowser, signIn, uploadInSlot, visitor } from '../support/browser.ts';
import { Client } from '../support/client.ts';
import { descendantsOf, isAlive, until } from '../support/command.ts';
import { deployed, startNginx } from '../support/deploy.ts';
import { scratchFolder } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';
import { freePort } from '../support/redis.ts';

describe.skipIf(lacks('nginx', 'systemd'))('the files in deploy/, with other ports and paths', () => {
  const folder = scratchFolder();
  const settingsPath = join(folder, 'linejudge.env');
  const unitPath = join(folder, 'linejudge.service');
  const unit = deployed('linejudge.service', { '/opt/linejudge': packageRoot, '/etc/linejudge.env': settingsPath });
  const directive = (name) => new RegExp(`^${name}=(.*)$`, 'm').exec(unit)[1];
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  // Past nginx's default limit of 1 MiB for a request.
  const LARGE = Array.from({ length: 300_000 }, (_, line) => `${line}\n`).join('');
  const INPUT = '/api/v1/contests/cup/problems/large/tests/a/input';
  let service;
  let password;
  let admin;
  let nginx;
  let session;

  beforeAll(async () => {
    const port = await freePort();
    // Without LINEJUDGE_URL, pages name the address that the proxy passes on.
    const changes = { '/var/lib/linejudge': join(folder, 'data'), 'PORT=3000': `PORT=${port}`, 'LINEJUDGE_URL=': '#' };
    writeFileSync(settingsPath, deployed('linejudge.env', changes));
    // As systemd would, but for the change of user.
    const [command, ...args] = directive('ExecStart').split(' ');
    const env = { PATH, ...parseEnv(readFileSync(directive('EnvironmentFile'), 'utf8')) };
    service = spawn(command, args, { cwd: '/', env, stdio: ['ignore', 'pipe', 'inherit'] });
    let journal = '';
    service.stdout.on('data', (chunk) => {
      journal += chunk;
    });
    await until('the judge', () => journal.includes('Ready to judge.'), 120_000);
    [, password] = /with the password (\S+)/.exec(journal);
    admin = await Client.signedIn(`http://127.0.0.1:${port}`, 'admin', password);
    await makeProblem({ admin }, 'large', {}, { a: { input: [LARGE, 'a.in'], answer: [LARGE, 'a.ans'] } });
    const [start, end] = [0, 3600_000].map((ms) => new Date(Date.now() + ms).toISOString());
    await admin.api('POST', '/contests', { slug: 'cup', name: 'Cup', rule: 'icpc', start, end, problems: ['large'] });
    nginx = await startNginx(admin.url, folder);
    session = connect(nginx.url, { ca: nginx.certificate });
  }, 180_000);
  afterAll(async () => {
    session?.destroy();
    service?.kill();
    await nginx?.stop();
  });

  async function get(path, sent = {}) {
    const stream = session.request({ ':path': path, ...sent });
    const [headers] = await once(stream, 'response');
    return { status: headers[':status'], headers, text: Buffer.concat(await stream.toArray()).toString() };
  }
  const getInput = (headers) => get(INPUT, { authorization: `Bearer ${admin.token}`, ...headers });

  it.runIf(existsSync('/etc/debian_version'))("put nginx's cache in a folder that Debian has", () => {
    expect(existsSync(dirname(/proxy_cache_path (\S+)/.exec(deployed('nginx.conf'))[1]))).toBe(true);
  });

  it('have a unit that systemd accepts, whose state folder is the data folder', () => {
    writeFileSync(unitPath, unit);
    const { status, stderr } = spawnSync(installed.systemd, ['verify', unitPath], { encoding: 'utf8' });
    expect({ status, faults: stderr.split('\n').filter((line) => line.includes('linejudge')) }).toEqual({
      status: 0,
      faults: [],
    });
    expect(parseEnv(deployed('linejudge.env')).LINEJUDGE_DATA).toBe(`/var/lib/${directive('StateDirectory')}`);
  });

  it('have a timer that systemd accepts, whose service makes a backup and then updates it', () => {
    const backup = join(folder, 'backup');
    const changes = { '/opt/linejudge': packageRoot, 'backup /var/backups/linejudge': `backup ${backup}` };
    const units = { service: deployed('linejudge-backup.service', changes), timer: deployed('linejudge-backup.timer') };
    const paths = Object.entries(units).map(([kind, text]) => {
      const path = join(folder, `linejudge-backup.${kind}`);
      writeFileSync(path, text);
      return path;
    });
    const { status, stderr } = spawnSync(installed.systemd, ['verify', ...paths], { encoding: 'utf8' });
    expect([status, stderr.includes('linejudge')]).toEqual([0, false]);

    const [command, ...args] = /^ExecStart=(.*)$/m.exec(units.service)[1].split(' ');
    const env = { PATH, ...parseEnv(readFileSync(settingsPath, 'utf8')) };
    const run = () => spawnSync(command, args, { cwd: '/', env, encoding: 'utf8' });
    expect(run()).toMatchObject({ status: 0, stdout: expect.not.stringContaining('Kept') });
    expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining('Kept') });
  });

  it('have an installer that refuses anything but a domain', () => {
    for (const args of [[], ['https://judge.example.org'], ['judge.example.org/'], ['a.example', 'b.example']]) {
      const refused = spawnSync(join(packageRoot, 'deploy/install.sh'), args, { encoding: 'utf8' });
      expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("Give the judge's domain alone") });
    }
  });

  it('resume a download, unless the file has changed', async () => {
    const { etag } = (await getInput()).headers;
    const range = 'bytes=1000-';
    for (const condition of [{}, { 'if-range': etag }, { 'if-match': etag }]) {
      const { status, text } = await getInput({ range, ...condition });
      expect([status, text === LARGE.slice(1000)]).toEqual([206, true]);
    }
    const { status, text } = await getInput({ range, 'if-range': '"older"' });
    expect([status, text === LARGE]).toEqual([200, true]);
    expect((await getInput({ range, 'if-match': '"older"' })).status).toBe(412);
  });

  it('cache what is public, but neither a part of it nor what is private', async () => {
    const [, styles] = /href="(.*site.css)"/.exec((await get('/')).text);
    expect((await get(styles, { range: 'bytes=0-9' })).text).toHaveLength(10);
    await get(styles);
    expect(await get(styles)).toMatchObject({
      status: 200,
      headers: { 'x-cache': 'HIT' },
      text: readFileSync(join(packageRoot, 'dist/static/site.css'), 'utf8'),
    });
    await getInput();
    expect((await get(INPUT)).status).toBe(401);
  });

  it("do not let a client name the judge's address", async () => {
    const headers = { cookie: admin.cookie, 'x-forwarded-host': 'other.example' };
    const { text } = await get('/contests/cup/problems/large', headers);
    expect([text.includes(nginx.url), text.includes('other.example')]).toEqual([true, false]);
  });

  it.skipIf(lacks('Chromium'))('carry a sign-in, a large upload and live news', async () => {
    const browser = await launchBrowser();
    try {
      const page = await visitor(browser, nginx.url, { ignoreHTTPSErrors: true });
      await signIn(page, 'admin', password);
      expect((await page.context().cookies()).every(({ secure }) => secure)).toBe(true);
      await page.goto('/contests/cup/problems/large');
      await uploadInSlot(page, 'a', LARGE);
      await latestOf(page, 'a').getByText('Accepted').waitFor();
      await admin.api('POST', '/contests/cup/messages', { text: 'Lunch is here' });
      await page.getByText('Lunch is here').first().waitFor({ timeout: 10_000 });
      expect(page.faults).toEqual([]);
    } finally {
      await browser.close();
    }
  });

  it("let the manual's commands find the data, and stop whole at SIGTERM", async () => {
    const doctor = [`--env-file=${settingsPath}`, join(packageRoot, 'dist/cli/main.js'), 'doctor'];
    expect(spawnSync(process.execPath, doctor, { env: { PATH }, encoding: 'utf8' }).stdout).toMatch(/ok +Data/);
    const children = descendantsOf(service.pid);
    service.kill('SIGTERM');
    expect(await once(service, 'exit')).toEqual([0, null]);
    await expect.poll(() => children.filter(({ pid }) => isAlive(pid))).toEqual([]);
  });
});
