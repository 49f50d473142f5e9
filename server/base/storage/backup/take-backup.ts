// An update adds blobs, then replaces the database, and only then removes blobs. Whenever it stops, the folder holds
// the whole of the earlier backup or the whole of the new one.

import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { DiskBlobs, hashOfFile } from '../../../../common/blobs/disk-blobs.ts';
import { version } from '../../../../common/package-root.ts';
import { databasePath } from '../../database/migrate.ts';
import { createPrivately } from '../../database/sqlite.ts';
import { SetupError } from '../../setup-error.ts';
import { checkData } from '../check-data.ts';
import { openToRead } from '../references.ts';
import { claimForBackup } from './claim-folder.ts';
import { copyBlobs } from './copy-blobs.ts';
import { recordBackup } from './last-backup.ts';
import { commitBackup, readManifest } from './manifest.ts';

interface Taken {
  /** How many blobs were copied, were there already, and were removed. */
  copied: number;
  kept: number;
  removed: number;
  faults: string[];
}

function copyDatabase(dataFolder: string, toFolder: string): void {
  createPrivately(databasePath(toFolder));
  const db = openToRead(dataFolder);
  try {
    db.prepare('VACUUM INTO ?').run(databasePath(toFolder));
  } finally {
    db.close();
  }
}

async function refuseToWorsen(target: string, faults: string[]): Promise<void> {
  const earlier = await readManifest(target);
  const fresh = faults.filter((fault) => earlier && !earlier.faults.includes(fault));
  if (fresh.length === 0) return;
  throw new SetupError(
    `The judge's database has been damaged since the last backup: ${fresh.join(' ')} ${target} was left as it was. ` +
      'Restore it, or back up into a new folder.',
  );
}

/** How many changes a database has ever logged. */
function changesLoggedIn(folder: string): number {
  const db = openToRead(folder);
  try {
    // The data of an earlier release has no change log until its first start.
    if (!db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'changes'").get()) return 0;
    return db.prepare('SELECT coalesce(max(seq), 0) FROM changes').pluck().get() as number;
  } finally {
    db.close();
  }
}

/** After an older copy has been restored, the timer must not wipe out what only this backup still has. */
async function refuseToGoBack(target: string, changes: number): Promise<void> {
  if (changes >= ((await readManifest(target))?.changes ?? 0)) return;
  throw new SetupError(
    `${target} holds a later state than the judge's own data, and was left as it was. Restore it, or move it away.`,
  );
}

/** This is what takes an erased person's files out of a backup. Returns how many it removed. */
async function removeOtherBlobs(blobs: DiskBlobs, needed: Set<string>): Promise<number> {
  const paths = await readdir(blobs.folder, { recursive: true });
  const others = paths.filter((path) => /^[0-9a-f]{64}$/.test(basename(path)) && !needed.has(basename(path)));
  for (const path of others) await rm(join(blobs.folder, path));
  return others.length;
}

async function emptyFolder(folder: string): Promise<void> {
  for (const name of await readdir(folder)) await rm(join(folder, name), { recursive: true, force: true });
}

/** The database is copied first. Every blob that it names was on disk before then, and blobs never change. */
async function update(dataFolder: string, target: string, blobs: DiskBlobs): Promise<Taken> {
  const takenAt = new Date().toISOString();
  const snapshot = blobs.temporaryFolder;
  copyDatabase(dataFolder, snapshot);
  // Checked against the backup's own blobs, so that one which has rotted there is copied again.
  const { faults, sound: kept, lost: wanted } = await checkData(snapshot, target);
  await refuseToWorsen(target, faults);
  const changes = changesLoggedIn(snapshot);
  await refuseToGoBack(target, changes);
  const lost = await copyBlobs(wanted, new DiskBlobs(dataFolder), blobs);
  const database = await hashOfFile(databasePath(snapshot));
  await commitBackup(target, databasePath(snapshot), { version, takenAt, database, changes, lost, faults });
  const removed = await removeOtherBlobs(blobs, new Set([...kept, ...wanted]));

  const reported = [...faults, ...lost.map((hash) => `The blob ${hash} was missing or damaged already.`)];
  await recordBackup(dataFolder, takenAt).catch(({ message }: Error) =>
    reported.push(
      `The backup is whole, but the overview will not show it, as ${dataFolder} cannot be written: ${message}`,
    ),
  );
  return { copied: wanted.length - lost.length, kept: kept.length, removed, faults: reported };
}

/** Errors of the system and of SQLite have a code. Any other is a refusal already, or a bug. */
function explained(error: unknown, target: string): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!code) return error;
  const remedy = ['ENOSPC', 'EDQUOT', 'SQLITE_FULL'].includes(code)
    ? 'Make room there for the new files and a second copy of the database.'
    : "Run it as the judge's user, with a folder that this user may write to, or try linejudge doctor.";
  return new SetupError(`The backup to ${target} failed (${message}). Any earlier one there is still whole. ${remedy}`);
}

export async function takeBackup(dataFolder: string, target: string): Promise<Taken> {
  let unlock: (() => void) | undefined;
  try {
    unlock = await claimForBackup(dataFolder, target);
    const blobs = new DiskBlobs(target);
    // A backup that was killed may have left files.
    await emptyFolder(blobs.temporaryFolder);
    return await update(dataFolder, target, blobs).finally(() => emptyFolder(blobs.temporaryFolder));
  } catch (error) {
    throw explained(error, target);
  } finally {
    unlock?.();
  }
}
