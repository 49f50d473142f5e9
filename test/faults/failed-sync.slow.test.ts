import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ADMIN_PASSWORD, Client } from '../support/client.ts';
import { serve, until } from '../support/command.ts';
import { installedDataFolder, openJudge, scratchFolder } from '../support/judge.ts';
import { installed, lacks } from '../support/needs.ts';
import { makeProblem } from '../support/problems.ts';

const library = join(scratchFolder(), 'failing-disk.so');

/** The real server, with the stand-in of failing-disk.c under its log. */
async function onFailingDisk() {
  const data = installedDataFolder();
  const disk = scratchFolder();
  const site = await openJudge({ LINEJUDGE_DATA: data });
  await makeProblem(site, 'p', {}, { a: { input: 'A', answer: '1' } });
  await site.newContest('cup', ['p']);
  await site.stop();
  const env = { LINEJUDGE_DATA: data, LINEJUDGE_QUEUE: 'embedded', LD_PRELOAD: library, DISK: disk };
  const rig = {
    async start() {
      const server = await serve({ ...env, UV_USE_IO_URING: '0' });
      onTestFinished(() => void server.child.kill('SIGKILL'));
      Object.assign(rig, { server, admin: await Client.signedIn(server.url, 'admin', ADMIN_PASSWORD) });
    },
    kill() {
      rig.server.child.kill('SIGKILL');
      return rig.server.ended;
    },
    fail: (how) => writeFileSync(join(disk, how), ''),
    mend: () => rmSync(join(disk, 'broken')),
    send: (text) => rig.admin.send('cup/p', { a: [text, 'a.out'] }),
    /** What was sent and is still there, when only what reached the disk is left. */
    async afterPowerCut() {
      await rig.kill();
      copyFileSync(join(disk, 'log'), join(data, 'linejudge.sqlite-wal'));
      const { app, stop } = await openJudge({ LINEJUDGE_DATA: data });
      onTestFinished(stop);
      return app.db.column(
        'SELECT CAST(content AS TEXT) FROM outputs JOIN small_outputs ON hash = output_hash ORDER BY 1',
      );
    },
  };
  await rig.start();
  return rig;
}

describe.skipIf(lacks('C and C++') || process.platform !== 'linux')('when a sync of the log fails', () => {
  beforeAll(() => {
    const source = join(import.meta.dirname, 'failing-disk.c');
    execFileSync(installed['C and C++'], ['-x', 'c', '-w', '-shared', '-fPIC', '-o', library, source, '-ldl']);
  });

  it('once, the upload is written again and acknowledged, and outlasts a power cut with later ones', async () => {
    const rig = await onFailingDisk();
    rig.fail('once');
    expect([(await rig.send('first')).status, (await rig.send('second')).status]).toEqual([202, 202]);
    expect(rig.server.output()).toContain('Check the disk');
    expect(await rig.afterPowerCut()).toEqual(['first', 'second']);
  });

  it("in SQLite's own commit, nothing is saved, and verdicts that awaited a sync leave no hole", async () => {
    const rig = await onFailingDisk();
    await rig.admin.verdictOf(await rig.send('first'));
    rig.fail('once');
    const { status, body } = await rig.admin.api('PATCH', '/users/admin', { name: 'Renamed' });
    expect([status, body.error.code]).toEqual([503, 'disk-failing']);
    expect((await rig.send('second')).status).toBe(202);
    expect(await rig.afterPowerCut()).toEqual(['first', 'second']);
  });

  it('for a while, each sender is told what became of theirs, and pages are still served', async () => {
    const rig = await onFailingDisk();
    rig.fail('broken');
    expect((await rig.send('first')).body.error.code).toBe('not-confirmed');
    expect((await rig.send('refused')).body.error.code).toBe('disk-failing');
    expect((await rig.admin.api('PATCH', '/users/admin', { name: 'Renamed' })).body.error.code).toBe('disk-failing');
    expect((await rig.admin.get('/contests/cup/scoreboard')).status).toBe(200);
    expect((await rig.admin.get('/healthz')).body.ready).toBe(false);
    rig.mend();
    await until('the disk', async () => (await rig.admin.get('/healthz')).body.ready);
    expect((await rig.admin.verdictOf(await rig.send('second'))).verdict).toBe('wrong-answer');
    expect(await rig.afterPowerCut()).toEqual(['first', 'second']);
  });

  it('and the server is then killed, the next start writes the log again', async () => {
    const rig = await onFailingDisk();
    rig.fail('broken');
    expect((await rig.send('first')).status).toBe(503);
    await rig.kill();
    rig.mend();
    await rig.start();
    expect((await rig.send('second')).status).toBe(202);
    expect(await rig.afterPowerCut()).toEqual(['first', 'second']);
  });

  it('and the system drops what it had cached, the server stops without an answer', async () => {
    const rig = await onFailingDisk();
    expect((await rig.send('first')).status).toBe(202);
    rig.fail('drop');
    await expect(rig.send('lost')).rejects.toThrow();
    expect((await rig.server.ended).stderr).toContain('Stopping at once');
    expect(await rig.afterPowerCut()).toEqual(['first']);
  });
});
