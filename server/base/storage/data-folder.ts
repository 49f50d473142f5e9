import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { databasePath } from '../database/migrate.ts';
import { SetupError } from '../setup-error.ts';
import { lockFile } from './lock-file.ts';

const INSTALLED = 'installed';
const SERVE_LOCK = 'serve.lock';

export const lockDataFolder = (dataFolder: string): (() => void) =>
  lockFile(
    join(dataFolder, SERVE_LOCK),
    `Another Linejudge is running on ${dataFolder}. Stop it, or set LINEJUDGE_DATA to another folder.`,
  );

export const hasBeenServed = (folder: string): boolean => existsSync(join(folder, SERVE_LOCK));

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
