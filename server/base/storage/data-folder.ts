import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { databasePath } from '../database/migrate.ts';
import { openSqlite } from '../database/sqlite.ts';
import { SetupError } from '../setup-error.ts';

const INSTALLED = 'installed';

/** Locks the folder until the returned function is called. The system frees the lock if the process is killed. */
export function lockDataFolder(dataFolder: string): () => void {
  const lock = openSqlite(join(dataFolder, 'serve.lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new SetupError(
      `Another Linejudge is running on ${dataFolder}. Stop it, or set LINEJUDGE_DATA to another folder.`,
    );
  }
  return () => lock.close();
}

/** A first start beside a lost database would soon clear every old blob as unused. */
export function refuseIfDatabaseIsLost(dataFolder: string): void {
  if (!existsSync(join(dataFolder, INSTALLED)) || statSync(databasePath(dataFolder), { throwIfNoEntry: false })?.size)
    return;
  throw new SetupError(
    `${databasePath(dataFolder)} is missing or empty. Put it back, restore a backup, or use a new data folder.`,
  );
}

export function markInstalled(dataFolder: string): void {
  if (!existsSync(join(dataFolder, INSTALLED))) writeFileSync(join(dataFolder, INSTALLED), '', { mode: 0o600 });
}
