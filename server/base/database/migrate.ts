import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import { SetupError } from '../setup-error.ts';
import { Database } from './database.ts';
import type { OnDiskFault } from './log-sync.ts';
import { createPrivately } from './sqlite.ts';

const folder = join(packageRoot, 'migrations');
export const MIGRATIONS = readdirSync(folder)
  .filter((name) => /^\d+-.*\.sql$/.test(name))
  .sort()
  .map((name) => readFileSync(join(folder, name), 'utf8'));
/** Where SQLite's file header keeps user_version, which counts the migrations applied. */
const USER_VERSION_OFFSET = 60;

export const databasePath = (dataFolder: string): string => join(dataFolder, 'linejudge.sqlite');

function refuseVersion(dataFolder: string, version: number, latest: number): void {
  if (version <= latest) return;
  throw new SetupError(
    `${dataFolder} was written by a newer Linejudge, and has not been touched. Upgrade Linejudge to open it.`,
  );
}

/** Reads the file's header, since even opening a database writes files beside it. */
export function refuseNewerData(dataFolder: string): void {
  if (!existsSync(databasePath(dataFolder))) return;
  const header = Buffer.alloc(USER_VERSION_OFFSET + 4);
  const file = openSync(databasePath(dataFolder), 'r');
  const bytes = readSync(file, header);
  closeSync(file);
  if (bytes > 0 && !header.includes('SQLite format 3')) {
    throw new SetupError(`${databasePath(dataFolder)} is damaged, or is not a database. Restore a backup.`);
  }
  refuseVersion(dataFolder, header.readUInt32BE(USER_VERSION_OFFSET), MIGRATIONS.length);
}

export const isUpToDate = (db: Database): boolean => db.number('PRAGMA user_version') === MIGRATIONS.length;

/** An SQL condition on a row of `sqlite_schema`. */
export const IS_CHANGE_TRIGGER = "type = 'trigger' AND name GLOB 'log_*'";

/** Each start makes the change log's triggers anew, so a migration need not keep them in step with its tables. */
export function dropChangeTriggers(db: Database): void {
  for (const name of db.column<string>(`SELECT name FROM sqlite_schema WHERE ${IS_CHANGE_TRIGGER}`))
    db.connection.exec(`DROP TRIGGER ${name}`);
}

/** Opens the data folder's database at the current schema. An older one is copied first, then migrated all or nothing. */
export function openDatabase(dataFolder: string, migrations = MIGRATIONS, onDiskFault?: OnDiskFault): Database {
  const db = new Database(databasePath(dataFolder), onDiskFault);
  try {
    const version = db.connection.pragma('user_version', { simple: true }) as number;
    refuseVersion(dataFolder, version, migrations.length);
    if (version === migrations.length) return db;
    if (version > 0) {
      const copy = join(dataFolder, `before-migration-${version + 1}.sqlite`);
      rmSync(copy, { force: true });
      createPrivately(copy);
      db.run('VACUUM INTO ?', copy);
    }
    // Changing a constraint means making its table anew, which foreign keys would forbid until it is done.
    db.connection.pragma('foreign_keys = OFF');
    db.transaction(() => {
      dropChangeTriggers(db);
      for (const sql of migrations.slice(version)) db.connection.exec(sql);
      const orphan = db.get<{ table: string }>('PRAGMA foreign_key_check');
      if (orphan) throw new Error(`Migrating would leave rows of ${orphan.table} that refer to nothing.`);
      db.connection.pragma(`user_version = ${migrations.length}`);
    });
    db.connection.pragma('foreign_keys = ON');
    // The header is then up to date for an older Linejudge to read.
    db.connection.pragma('wal_checkpoint(TRUNCATE)');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
