import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { type App, perApp } from '../app.ts';
import { inSlices } from '../in-slices.ts';
import { Staging } from '../uploads/staging.ts';
import { openToRead, referencedBlobs } from './references.ts';
import { dropSmallOutput } from './small-outputs.ts';

const RETRY_MS = 200;

const oneAtATime = perApp(() => pLimit(1));

/** Removes these blobs, except any that a row refers to or is about to. */
async function removeBlobs(app: App, hashes: string[]): Promise<void> {
  const { blobs, settings } = app;
  const unnamed = new Set(hashes);
  const startedAt = Date.now();
  for (const hash of ['', ...Staging.keptJustNow()]) unnamed.delete(hash);
  if (unnamed.size === 0) return;
  const db = openToRead(settings.dataFolder);
  await inSlices(referencedBlobs(db), (hash) => unnamed.delete(hash)).finally(() => db.close());
  await inSlices(unnamed, (hash) => {
    // A newer file is the same content, which somebody else has sent since. Its ctime would not tell, as a worker's hard links change that.
    if ((statSync(blobs.pathOf(hash), { throwIfNoEntry: false })?.mtimeMs ?? 0) < startedAt)
      rmSync(blobs.pathOf(hash), { force: true });
  });
  if (!app.db.connection.open) return;
  app.db.transaction(() => {
    for (const hash of unnamed) dropSmallOutput(app, hash, startedAt);
  });
}

async function wipe(app: App): Promise<void> {
  const { db } = app;
  const owed = db.connection.open
    ? db.all<{ id: number; blob: string }>('SELECT id, blob FROM to_wipe ORDER BY id')
    : [];
  if (owed.length === 0) return;
  await removeBlobs(
    app,
    owed.map(({ blob }) => blob),
  );
  if (!db.connection.open) return;
  // Only writing the file anew leaves no old bytes, in free pages or between the rows of used ones.
  db.vacuum();
  // A backup that is being read keeps the log from being emptied. Waiting for it inside SQLite would stop the server.
  while (!db.emptyLog()) {
    await sleep(RETRY_MS);
    if (!db.connection.open) return;
  }
  db.run('DELETE FROM to_wipe WHERE id <= ?', (owed.at(-1) as { id: number }).id);
}

/** Takes what has been erased off the disk. A start calls it too, for what a stop cut short. */
export function wipeErased(app: App): Promise<void> {
  return oneAtATime(app)(() => wipe(app)).catch((error: unknown) =>
    app.log.error({ err: error }, 'What was erased could not be wiped from the disk. The next start tries again'),
  );
}

export const copiesBeforeMigrations = ({ settings }: App): string[] =>
  readdirSync(settings.dataFolder).filter((name) => /^before-migration-\d+\.sqlite$/.test(name));

export function deleteCopiesBeforeMigrations(app: App): void {
  for (const name of copiesBeforeMigrations(app)) rmSync(join(app.settings.dataFolder, name));
}
