import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MIGRATIONS, openDatabase } from '../../server/base/database/migrate.ts';
import { restoreBackup } from '../../server/base/storage/backup/restore-backup.ts';
import { takeBackup } from '../../server/base/storage/backup/take-backup.ts';
import { RemoteBlobs } from '../../worker/blobs/remote-blobs.ts';
import { installedDataFolder, openJudge, scratchFolder } from '../support/judge.ts';

const openIn = (folder, recursive = false) =>
  readdirSync(folder, { recursive }).filter((name) => statSync(join(folder, name)).mode & 0o077);

function openFolder() {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  return folder;
}

describe.skipIf(process.platform === 'win32')('in a folder that everybody may enter', () => {
  it("a start closes what was stored openly, and leaves the folder and others' files alone", async () => {
    const data = installedDataFolder();
    for (const name of ['before-migration-2.sqlite', 'notes.txt']) writeFileSync(join(data, name), '');
    for (const name of ['.', ...readdirSync(data)]) chmodSync(join(data, name), 0o755);
    onTestFinished((await openJudge({ LINEJUDGE_DATA: data })).stop);
    expect(readdirSync(data)).toContain('linejudge.sqlite-wal');
    expect(openIn(data)).toEqual(['notes.txt']);
    expect(statSync(data).mode & 0o777).toBe(0o755);
  });

  it('a new database, its log and its copy from before an upgrade are private', () => {
    const data = openFolder();
    openDatabase(data, MIGRATIONS.slice(0, 1)).close();
    const db = openDatabase(data);
    onTestFinished(() => db.close());
    expect(readdirSync(data)).toHaveLength(4);
    expect(openIn(data)).toEqual([]);
  });

  it('a backup is private, and so is what is restored from it', async () => {
    const backup = openFolder();
    const restored = openFolder();
    await takeBackup(installedDataFolder(), backup);
    expect((await restoreBackup(backup, restored)).blobs).toBeGreaterThan(0);
    expect([openIn(backup, true), openIn(restored, true)]).toEqual([[], []]);
  });

  it("a worker's cache is private", () => {
    const cache = openFolder();
    new RemoteBlobs({ url: '', token: '' }, cache, 1);
    expect([readdirSync(cache), openIn(cache)]).toEqual([['blobs', 'tmp'], []]);
  });
});
