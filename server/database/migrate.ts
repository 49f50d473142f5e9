import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../package-root.ts';
import { SetupError } from '../settings.ts';
import { Database } from './database.ts';

const folder = join(packageRoot, 'migrations');

export const databasePath = (dataFolder: string): string => join(dataFolder, 'linejudge.sqlite');

/** Opens the data folder's database at the current schema. SQLite's user_version counts the migrations applied. */
export function openDatabase(dataFolder: string): Database {
  const db = new Database(databasePath(dataFolder));
  const migrations = readdirSync(folder).sort();
  const version = db.connection.pragma('user_version', { simple: true }) as number;
  if (version > migrations.length) {
    db.close();
    throw new SetupError(`${dataFolder} was written by a newer Linejudge. Upgrade Linejudge to open it.`);
  }
  if (version < migrations.length) {
    db.transaction(() => {
      for (const name of migrations.slice(version)) db.connection.exec(readFileSync(join(folder, name), 'utf8'));
      db.connection.pragma(`user_version = ${migrations.length}`);
    });
  }
  return db;
}
