import { existsSync } from 'node:fs';
import type { Database } from '../server/database/database.ts';
import { databasePath, openDatabase } from '../server/database/migrate.ts';
import { readSettings } from '../server/settings.ts';
import { UsageError } from './errors.ts';

/** For commands that work on a judge's data, and must not create an empty one by mistake. */
export function openExistingData(): { db: Database; dataFolder: string } {
  const { dataFolder } = readSettings(process.env);
  if (!existsSync(databasePath(dataFolder))) {
    throw new UsageError(`There is no judge in ${dataFolder}. Set LINEJUDGE_DATA to its data folder.`);
  }
  return { db: openDatabase(dataFolder), dataFolder };
}
