// A file rather than a row, so that a backup never has to write to the running judge's database.

import { readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const pathIn = (dataFolder: string): string => join(dataFolder, 'last-backup');

export async function recordBackup(dataFolder: string, takenAt: string): Promise<void> {
  const temporary = join(dataFolder, 'tmp', `last-backup-${process.pid}`);
  await writeFile(temporary, takenAt, { mode: 0o600, flush: true });
  await rename(temporary, pathIn(dataFolder));
}

/** Null if none is recorded, or the record cannot be read. */
export function lastBackupAt(dataFolder: string): number | null {
  try {
    return Date.parse(readFileSync(pathIn(dataFolder), 'utf8')) || null;
  } catch {
    return null;
  }
}
