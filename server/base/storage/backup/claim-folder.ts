// Which folders a backup or a restore may write to.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '../../setup-error.ts';
import { hasBeenServed } from '../data-folder.ts';
import { lockFile } from '../lock-file.ts';
import { openToRead } from '../references.ts';
import { MANIFEST } from './manifest.ts';

/** Makes the folder if it is missing. The top of a disk counts as empty. */
export async function isNewOrEmpty(folder: string): Promise<boolean> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return (await readdir(folder)).every((name) => name === 'lost+found');
}

/** The lock is named after the judge, and is made first, so it also says whose an unfinished backup is. */
function lockNameOf(dataFolder: string): string {
  const db = openToRead(dataFolder);
  try {
    const installation = db.prepare("SELECT value FROM site_settings WHERE name = 'installation'").pluck().get();
    // Hashed, since the id is also the key of contestants' aliases.
    return `backup-${createHash('sha256').update(String(installation)).digest('hex').slice(0, 16)}.lock`;
  } finally {
    db.close();
  }
}

function isBackupOf(lockName: string, folder: string): boolean {
  if (existsSync(join(folder, lockName))) return true;
  // Older backups have no lock, so their database is asked.
  try {
    return existsSync(join(folder, MANIFEST)) && lockNameOf(folder) === lockName;
  } catch {
    return false;
  }
}

/** Locks `target` until the returned function is called. Refuses unless it is empty or this judge's backup. */
export async function claimForBackup(dataFolder: string, target: string): Promise<() => void> {
  const lockName = lockNameOf(dataFolder);
  if (hasBeenServed(target))
    throw new SetupError(`A judge has run on ${target}, so it is a data folder. Name another folder for the backup.`);
  if (!(await isNewOrEmpty(target)) && !isBackupOf(lockName, target))
    throw new SetupError(`${target} is neither empty nor a backup of this judge. Name a new folder, or move it aside.`);
  return lockFile(join(target, lockName), `Another backup is being written to ${target}. Wait for it to end.`);
}
