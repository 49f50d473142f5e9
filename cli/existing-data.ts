import { existsSync } from 'node:fs';
import { databasePath, refuseNewerData } from '../server/base/database/migrate.ts';
import { readSettings } from '../server/base/settings.ts';
import { UsageError } from './errors.ts';

/** For commands that work on a judge's data, and must not create an empty one by mistake. */
export function existingDataFolder(): string {
  const { dataFolder } = readSettings(process.env);
  if (!existsSync(databasePath(dataFolder))) {
    throw new UsageError(`There is no judge in ${dataFolder}. Set LINEJUDGE_DATA to its data folder.`);
  }
  refuseNewerData(dataFolder);
  return dataFolder;
}
