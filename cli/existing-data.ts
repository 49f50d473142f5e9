import { existsSync } from 'node:fs';
import { Database } from '../server/base/database/database.ts';
import { databasePath, isUpToDate, openDatabase, refuseNewerData } from '../server/base/database/migrate.ts';
import { readSettings } from '../server/base/settings.ts';
import { lockDataFolder } from '../server/base/storage/data-folder.ts';
import { UsageError } from './errors.ts';

/** Returns the data folder, and refuses if it has no judge, so that a command never creates one by mistake. */
export function existingDataFolder(): string {
  const { dataFolder } = readSettings(process.env);
  if (!existsSync(databasePath(dataFolder))) {
    throw new UsageError(`There is no judge in ${dataFolder}. Set LINEJUDGE_DATA to its data folder.`);
  }
  refuseNewerData(dataFolder);
  return dataFolder;
}

/** An older format is upgraded first, as a start would, unless an older judge is still running on it. */
export function openUpgraded(dataFolder: string): Database {
  const db = new Database(databasePath(dataFolder));
  if (isUpToDate(db)) return db;
  db.close();
  const unlock = lockDataFolder(dataFolder);
  try {
    console.log(`Upgrading ${dataFolder} to this version's format. A copy of the database stays beside it.`);
    return openDatabase(dataFolder);
  } finally {
    unlock();
  }
}
