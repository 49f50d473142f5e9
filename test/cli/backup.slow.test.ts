import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { databasePath } from '../../server/base/database/migrate.ts';
import { openSqlite } from '../../server/base/database/sqlite.ts';
import { claimForBackup } from '../../server/base/storage/backup/claim-folder.ts';
import { restoreBackup } from '../../server/base/storage/backup/restore-backup.ts';
import { takeBackup } from '../../server/base/storage/backup/take-backup.ts';
import { freeBytes } from '../../server/base/storage/disk.ts';
import { mountSmallDisk } from '../faults/rig.ts';
import { runCommand } from '../support/command.ts';
import { installedDataFolder, judgeForFile, MINUTE, openJudge, scratchFolder } from '../support/judge.ts';

const KILLER = new URL('../support/kill-at-step.js', import.meta.url);

const backUp = (data, folder, env = {}) => runCommand(['backup', folder], { env: { LINEJUDGE_DATA: data, ...env } });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const stateOf = (folder) => filesIn(folder).map((path) => `${path} ${statSync(path).ino} ${statSync(path).mtimeMs}`);
/** Too large to be kept in the database. */
const outputOf = (name) => `${name} wrote this\n`.repeat(20_000);
function blobOf(folder, name) {
  const hash = createHash('sha256').update(outputOf(name)).digest('hex');
  return join(folder, 'blobs', hash.slice(0, 2), hash);
}
function copyOf(folder) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}
function inDatabase(folder, use) {
  const db = openSqlite(databasePath(folder));
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** Restores the backup, and says whose outputs it has. */
async function restored(backup) {
  const data = scratchFolder();
  expect((await restoreBackup(backup, data)).faults).toEqual([]);
  const names = ['quokka', 'wombat'].filter((name) => existsSync(blobOf(data, name)));
  rmSync(data, { recursive: true });
  return names.join();
}

// The earlier backup has Quokka's output. Since then she has been erased, and Wombat has sent one.
const site = await judgeForFile();
await site.newContest('cup', ['sahara']);
const sendAs = async (name) => (await site.admin.newContestant(name)).submit('cup/sahara', { small: outputOf(name) });
const earlier = scratchFolder();
await sendAs('quokka');
await takeBackup(site.data, earlier);
await site.admin.api('DELETE', '/users/quokka');
await sendAs('wombat');

describe('a backup into an earlier one', () => {
  it('copies only what is new, and keeps nothing of somebody who was erased', async () => {
    const backup = copyOf(earlier);
    const namingHer = () => filesIn(backup).filter((path) => readFileSync(path).includes('quokka'));
    expect(namingHer()).toHaveLength(2);
    const before = stateOf(join(backup, 'blobs'));
    expect(await backUp(site.data, backup)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/and 1 blob to .*\nKept \d+ blobs from before, and removed 1 /),
    });
    const written = stateOf(join(backup, 'blobs')).filter((file) => !before.includes(file));
    expect(written).toEqual([expect.stringContaining(blobOf(backup, 'wombat'))]);
    expect(namingHer()).toEqual([]);
    expect(await restored(backup)).toBe('wombat');
  });

  it('takes over one that an older version made', async () => {
    const backup = copyOf(earlier);
    rmSync(filesIn(backup).find((path) => path.endsWith('.lock')));
    expect(await takeBackup(site.data, backup)).toMatchObject({ copied: 1, faults: [] });
  });

  it('mends what has rotted in it, and keeps what the judge has lost', async () => {
    const backup = copyOf(earlier);
    await takeBackup(site.data, backup);
    writeFileSync(blobOf(backup, 'wombat'), 'rot');
    writeFileSync(databasePath(backup), 'rot');
    expect(await takeBackup(site.data, backup)).toMatchObject({ copied: 1, faults: [] });

    const original = blobOf(site.data, 'wombat');
    renameSync(original, `${original}-aside`);
    onTestFinished(() => renameSync(`${original}-aside`, original));
    await takeBackup(site.data, backup);
    expect(await restored(backup)).toBe('wombat');
    expect((await takeBackup(site.data, copyOf(earlier))).faults).toEqual([
      expect.stringContaining('missing or damaged'),
    ]);
  });

  it('does not replace a sound database with a damaged one', async () => {
    const backup = copyOf(earlier);
    const damaged = copyOf(earlier);
    inDatabase(damaged, (db) => db.exec('PRAGMA foreign_keys = OFF; DELETE FROM judgings'));
    const before = stateOf(backup);
    await expect(takeBackup(damaged, backup)).rejects.toThrow('damaged since the last backup');
    expect(stateOf(backup)).toEqual(before);
  });
});

describe('a backup that is stopped', () => {
  const killedAt = (step, folder) =>
    backUp(site.data, folder, { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT_STEP: step });

  /** Yields copies of `backup`, whose update was killed at its first step, its second, and so on to the last. */
  async function* killedAtEachStep(backup) {
    for (let step = 1; ; step++) {
      const copy = copyOf(backup);
      const { code } = await killedAt(step, copy);
      if (code !== null) return expect(code).toBe(0);
      yield copy;
      rmSync(copy, { recursive: true });
    }
  }

  it('by a kill at any step is the old one or the new one, and the next one finishes it', async () => {
    const outcomes = [];
    let halfCommitted;
    for await (const backup of killedAtEachStep(earlier)) {
      outcomes.push(await restored(backup));
      if (outcomes.at(-1) === 'wombat') halfCommitted ??= copyOf(backup);
      await takeBackup(site.data, backup);
      expect([await restored(backup), existsSync(blobOf(backup, 'quokka'))]).toEqual(['wombat', false]);
      expect(readdirSync(join(backup, 'tmp'))).toEqual([]);
    }
    expect(outcomes.join(' ')).toMatch(/^(quokka ){5,}(wombat ?){3,}$/);

    // The next database must differ from the one that is half committed.
    await site.admin.newContestant('numbat');
    expect(readdirSync(halfCommitted)).toContain('backup.next.json');
    for await (const backup of killedAtEachStep(halfCommitted)) expect(await restored(backup)).toBe('wombat');
  }, 600_000);

  it('the first time cannot be restored, but can be run again', async () => {
    const backup = scratchFolder();
    expect((await killedAt(10, backup)).code).toBe(null);
    await expect(restored(backup)).rejects.toThrow('was cut short');
    await takeBackup(site.data, backup);
    expect(await restored(backup)).toBe('wombat');
  });

  it('by a full disk is the old one, and gives the room back', async ({ skip }) => {
    const disk = scratchFolder();
    const unmount = mountSmallDisk(disk, 256);
    skip(!unmount, 'it needs the right to mount a tmpfs');
    onTestFinished(unmount);
    const backup = join(disk, 'backup');
    const filler = join(disk, 'filler');
    cpSync(earlier, backup, { recursive: true });
    const free = freeBytes(disk);
    const databaseBytes = statSync(databasePath(backup)).size;
    const causes = new Set();
    // The disk fills within the database, then within the blob, and last at the manifest.
    const fillsAt = (room) => {
      writeFileSync(filler, '');
      writeFileSync(filler, Buffer.alloc(freeBytes(disk) - room));
      return takeBackup(site.data, backup).then(
        () => null,
        ({ message }) => message,
      );
    };
    const needed = databaseBytes + outputOf('wombat').length;
    const lastPages = Array.from({ length: 64 }, (_, page) => needed + (page - 8) * 4096);
    for (const room of [0, databaseBytes >> 1, needed - 150_000, ...lastPages]) {
      const failure = await fillsAt(room);
      if (!failure) break;
      expect(failure).toMatch(/is still whole. Make room/);
      causes.add(/ENOSPC|disk is full/.exec(failure)[0]);
      expect(await restored(backup)).toBe('quokka');
      rmSync(filler);
      expect(free - freeBytes(disk)).toBeLessThan(databaseBytes);
    }
    expect([...causes]).toEqual(['disk is full', 'ENOSPC']);
    expect(await restored(backup)).toBe('wombat');
  });
});

describe('a backup refuses, and leaves untouched,', () => {
  async function refusalOf(folder, data = site.data) {
    const before = stateOf(folder);
    const { code, stderr } = await backUp(data, folder);
    expect([code, stateOf(folder)]).toEqual([2, before]);
    return stderr;
  }

  it('a folder of other files', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'backup.json'), '{}');
    expect(await refusalOf(folder)).toContain('neither empty nor a backup of this judge');
  });

  it("another judge's backup", async () => {
    const other = installedDataFolder();
    inDatabase(other, (db) => db.exec("UPDATE site_settings SET value = 'other' WHERE name = 'installation'"));
    expect(await refusalOf(copyOf(earlier), other)).toContain('neither empty nor a backup of this judge');
  });

  it('a backup that is ahead of the judge', async () => {
    const restored = copyOf(earlier);
    inDatabase(restored, (db) => db.exec('DELETE FROM changes WHERE seq > 1'));
    expect(await refusalOf(copyOf(earlier), restored)).toContain('holds a later state');
  });

  it('a backup that a judge has been started on', async () => {
    const backup = copyOf(earlier);
    await (await openJudge({ LINEJUDGE_DATA: backup })).stop();
    expect(await refusalOf(backup)).toContain('it is a data folder');
  });

  it('a backup that is being written', async () => {
    const backup = copyOf(earlier);
    onTestFinished(await claimForBackup(site.data, backup));
    expect(await refusalOf(backup)).toContain('Another backup is being written');
  });
});

describe('the overview', () => {
  async function overviewsOf(env) {
    const judge = await openJudge(env);
    onTestFinished(() => judge.stop());
    const card = async () =>
      /Last backup<\/dt>(.*?)<\/dd>/s
        .exec((await judge.admin.get('/admin')).text)?.[1]
        .replace(/<.*?>/g, '')
        .replace(/\s+/g, ' ')
        .trim();
    const cards = [await card()];
    await takeBackup(judge.data, scratchFolder());
    for (const hours of [0, 3, 72]) {
      judge.advance(hours * 60 * MINUTE);
      cards.push(await card());
    }
    return cards;
  }
  const MADE = 'Made by linejudge backup.';
  const DUE = 'Run linejudge backup, and check its timer.';

  it("says how old a classroom's backup is, and never asks for one", async () => {
    expect(await overviewsOf({})).toEqual([undefined, `Just now ${MADE}`, `3 hours ago ${MADE}`, `3 days ago ${MADE}`]);
  });

  it('asks a public judge for a backup that is missing or old', async () => {
    expect(await overviewsOf({ LINEJUDGE_BEHIND_PROXY: 'true' })).toEqual([
      `None yet ${DUE}`,
      `Just now ${MADE}`,
      `3 hours ago ${MADE}`,
      `3 days ago ${DUE}`,
    ]);
  });
});
