import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MIGRATIONS, openDatabase } from '../../server/base/database/migrate.ts';
import { openSqlite } from '../../server/base/database/sqlite.ts';
import { checkData } from '../../server/base/storage/check-data.ts';
import { clearUnusedFiles } from '../../server/base/storage/clear-unused.ts';
import { ADMIN_PASSWORD, Client, PASSWORD } from '../support/client.ts';
import { runCommand, serve } from '../support/command.ts';
import { installedDataFolder, judgeForFile, openJudge, scratchFolder } from '../support/judge.ts';
import { freePort } from '../support/redis.ts';

const site = await judgeForFile({ LINEJUDGE_SUBMISSIONS_PER_MINUTE: '1000' });
const { admin, app } = site;
await site.newContest('cup', ['sahara']);
const ada = await admin.newContestant('ada');
const on = (data, args) => runCommand(args, { env: { LINEJUDGE_DATA: data } });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

describe('backups', () => {
  const backup = scratchFolder();

  it('are taken during uploads, and restore to a judge that finishes the work', async () => {
    const answers = await admin.answers('sahara');
    const { id } = await ada.submit('cup/sahara', answers);
    const taking = on(site.data, ['backup', backup]);
    let isTaken = false;
    void taking.then(() => {
      isTaken = true;
    });
    for (let sent = 0; !isTaken && sent < 500; sent++) await ada.send('cup/sahara', { small: [`wrong ${sent}`, 'x'] });
    expect((await taking).code).toBe(0);

    const data = join(scratchFolder(), 'restored');
    expect((await on(data, ['restore', backup])).code).toBe(0);
    const restored = await openJudge({ LINEJUDGE_DATA: data });
    onTestFinished(() => restored.stop());
    const again = Object.assign(new Client(restored.url), { token: ada.token });
    expect(await again.scoreboard('cup')).toEqual(await ada.scoreboard('cup'));
    expect((await again.api('GET', `/submissions/${id}/outputs/large`)).text).toBe(answers.large);
    await expect.poll(async () => (await again.get('/healthz')).body.pending).toBe(0);
    expect(restored.app.db.column('SELECT DISTINCT verdict FROM judgings ORDER BY 1')).toEqual([
      'accepted',
      'wrong-answer',
    ]);
    expect((await restored.admin.addTest('sahara', 'new', '17 30 1 7 48 54 28 11 22 24 42 44\n0\n')).state).toBe(
      'ready',
    );
  });

  it('never overwrite a data folder, and are refused when damaged', async () => {
    expect(await on(site.data, ['restore', backup])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is not empty'),
    });
    writeFileSync(filesIn(join(backup, 'blobs'))[0], 'rot');
    const data = join(scratchFolder(), 'never');
    expect(await on(data, ['restore', backup])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('missing or damaged'),
    });
    expect(existsSync(data)).toBe(false);
  });
});

describe('versions of the data', () => {
  it("opens a data set saved in today's format, whole", async () => {
    const data = scratchFolder();
    cpSync('test/cli/saved-data/blobs', join(data, 'blobs'), { recursive: true });
    const saved = openSqlite(join(data, 'linejudge.sqlite'));
    saved.pragma('foreign_keys = OFF');
    saved.exec(readFileSync('test/cli/saved-data/linejudge.sql', 'utf8')).close();

    const opened = await openJudge({ LINEJUDGE_DATA: data });
    onTestFinished(() => opened.stop());
    const bo = await Client.signedIn(opened.url, 'bo', PASSWORD);
    expect(await checkData(data)).toMatchObject({ faults: [], lost: [] });
    expect(await bo.scoreboard('cup')).toMatchObject([{ username: 'bo', solved: 1, penalty: 20 }]);
    expect((await bo.get('/contests/cup/messages')).text).toContain('Good luck');
    const input = await bo.input('cup/twice', 'n');
    expect((await bo.submit('cup/twice', { n: `${2 * input.text} ` })).verdict).toBe('accepted');
  });

  it('copies an older database first, and leaves it as it was if a migration fails', () => {
    const data = installedDataFolder();
    const released = MIGRATIONS.length;
    const migrate = (...later) => openDatabase(data, [...MIGRATIONS, ...later]);
    const stateOf = (name) => {
      const db = openSqlite(join(data, name));
      return [db.pragma('user_version', { simple: true }), db.prepare('SELECT slug FROM contests').pluck().all()];
    };
    expect(() => migrate("UPDATE contests SET slug = 'lost'", 'CREATE TABLE users (clash)')).toThrow('already exists');
    expect(() => migrate('DELETE FROM contests')).toThrow('rows of contest_problems');
    expect(stateOf('linejudge.sqlite')).toEqual([released, ['practice']]);

    const remade = migrate(`CREATE TABLE remade (id INTEGER PRIMARY KEY, slug TEXT);
      INSERT INTO remade SELECT id, upper(slug) FROM contests; DROP TABLE contests; ALTER TABLE remade RENAME TO contests`);
    expect(() => remade.run('DELETE FROM contests')).toThrow('FOREIGN KEY');
    remade.close();
    expect(stateOf('linejudge.sqlite')).toEqual([released + 1, ['PRACTICE']]);
    expect(stateOf(`before-migration-${released + 1}.sqlite`)).toEqual([released, ['practice']]);
  });

  it("refuses a newer version's folder, and touches nothing", async () => {
    const data = installedDataFolder();
    openSqlite(join(data, 'linejudge.sqlite')).exec('PRAGMA user_version = 999').close();
    const state = () => filesIn(data).map((path) => [path, statSync(path).mtimeMs]);
    const before = state();
    expect(await on(data, ['serve'])).toMatchObject({ code: 2, stderr: expect.stringContaining('newer Linejudge') });
    expect(state()).toEqual(before);
  });
});

describe('operating', () => {
  it('does not start afresh beside a lost database', async () => {
    const data = installedDataFolder();
    writeFileSync(join(data, 'linejudge.sqlite'), '');
    expect(await on(data, ['serve'])).toMatchObject({ code: 2, stderr: expect.stringContaining('missing or empty') });
  });

  it('clears old files that nothing names, and no others', async () => {
    const [unused, fresh] = await Promise.all(
      ['unused', 'fresh'].map(async (text) => app.blobs.pathOf((await app.blobs.put([Buffer.from(text)])).hash)),
    );
    const abandoned = join(site.data, 'tmp', 'run-abandoned');
    mkdirSync(abandoned);
    for (const path of [abandoned, ...filesIn(app.blobs.folder)]) if (path !== fresh) utimesSync(path, 0, 0);
    await clearUnusedFiles(app);
    expect([unused, abandoned, fresh].map(existsSync)).toEqual([false, false, true]);
    expect(await checkData(site.data)).toMatchObject({ faults: [], lost: [] });
    expect((await admin.api('GET', '/problems/triominos/package.zip')).status).toBe(200);
  });

  it('retries a judge error once its file is back, and records who did it', async () => {
    await admin.api('PUT', '/problems/sahara/hold', { onHold: true });
    const text = 'lost for a while\n'.repeat(300);
    const reply = await ada.send('cup/sahara', { tricky: [text, 'x'] });
    const path = app.blobs.pathOf(
      app.db.column('SELECT output_hash FROM outputs WHERE submission_id = ?', reply.body.id)[0],
    );
    writeFileSync(path, 'rot');
    await admin.api('PUT', '/problems/sahara/hold', { onHold: false });
    expect((await ada.verdictOf(reply)).verdict).toBe('judge-error');
    expect((await admin.api('GET', '/metrics')).text).toMatch(/^linejudge_judge_errors 1$/m);
    expect(await on(site.data, ['doctor'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAULT +Data: 1 missing or damaged/),
    });

    writeFileSync(path, text);
    await admin.post('/admin/judge-errors/retry');
    expect((await ada.verdictOf(reply)).verdict).toBe('wrong-answer');
    const log = await admin.api('GET', '/audit-log');
    expect(log.body.entries.slice(0, 2)).toMatchObject([
      { username: 'admin', action: 'POST /admin/judge-errors/retry' },
      { details: 'onHold=false' },
    ]);
    expect([log.text.includes('username=\\"ada\\"'), log.text.includes(PASSWORD)]).toEqual([true, false]);
  });

  it('doctor passes a sound judge, and names a Redis that does not answer without its password', async () => {
    expect((await on(site.data, ['doctor'])).code).toBe(0);
    const env = { LINEJUDGE_DATA: site.data, REDIS_URL: `redis://:hunter2@127.0.0.1:${await freePort()}` };
    const { code, stdout } = await runCommand(['doctor'], { env });
    expect([code, stdout.includes('hunter2'), stdout]).toEqual([
      1,
      false,
      expect.stringMatching(/FAULT +Queue: .*ECONNREFUSED/),
    ]);
  });

  it('logs JSON lines with no secrets, and stops cleanly on SIGTERM', async () => {
    const server = await serve({ LINEJUDGE_DATA: installedDataFolder(), LINEJUDGE_LOG: 'debug' });
    const client = await Client.signedIn(server.url, 'admin', ADMIN_PASSWORD);
    await client.submit('practice/sahara', { small: 'x' });
    server.child.kill('SIGTERM');
    const { code, stderr } = await server.ended;
    expect(code).toBe(0);
    expect(
      stderr
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toContainEqual(expect.objectContaining({ route: '/tokens', status: 201 }));
    for (const secret of [ADMIN_PASSWORD, client.token, client.cookie.split('=')[1]])
      expect(stderr).not.toContain(secret);
  });
});
