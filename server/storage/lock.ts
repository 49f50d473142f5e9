import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { SetupError } from '../settings.ts';

/** Held until the returned function is called. It is a lock of the system's, so it goes with a killed process too. */
export function lockDataFolder(dataFolder: string): () => void {
  const lock = new Sqlite(join(dataFolder, 'serve.lock'), { timeout: 0 });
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
