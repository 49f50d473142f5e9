import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { SetupError } from '../setup-error.ts';

const require = createRequire(import.meta.url);

/**
 * Version 13 carries its binaries, but they need glibc 2.34, and crash a Node without Node-API 10. Version 12 is built
 * for each machine.
 */
const DRIVERS = Number(process.versions.napi) >= 10 ? ['better-sqlite3', 'better-sqlite3-12'] : ['better-sqlite3-12'];

let driver: typeof Sqlite | undefined;

function loadDriver(): typeof Sqlite {
  const causes: string[] = [];
  for (const name of DRIVERS) {
    try {
      const candidate = require(name) as typeof Sqlite;
      // The binary is loaded only when a database is opened.
      candidate(':memory:').close();
      return candidate;
    } catch (error) {
      causes.push(`${name}: ${(error as Error).message.split(/\n| Tried:/)[0]}`);
    }
  }
  throw new SetupError(
    `SQLite cannot be loaded on Node ${process.versions.node} (${causes.join('; ')}). Install Linejudge again, either ` +
      'on Node 22.14 or later, or with python3, make and a C++ compiler and without --ignore-scripts. With npm 12, ' +
      'then run "npm install-scripts approve better-sqlite3" and "npm rebuild better-sqlite3-12".',
  );
}

/** SQLite would make a file that everybody can read. It takes an empty one as new, and gives its log the same mode. */
export function createPrivately(path: string): void {
  // To close a file that exists would drop this process's locks on it.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}

export function openSqlite(path: string, options?: Sqlite.Options): Sqlite.Database {
  driver ??= loadDriver();
  if (path !== ':memory:' && !options?.fileMustExist) createPrivately(path);
  return new driver(path, options);
}
