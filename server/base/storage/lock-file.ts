import { openSqlite } from '../database/sqlite.ts';
import { SetupError } from '../setup-error.ts';

/** Locks the file until the returned function is called. The system frees the lock if the process is killed. */
export function lockFile(path: string, refusalIfLocked: string): () => void {
  const lock = openSqlite(path, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new SetupError(refusalIfLocked);
  }
  return () => lock.close();
}
