import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from '../app.ts';
import { inSlices } from '../in-slices.ts';
import { refundUnused } from './quotas.ts';
import { openToRead, referencedBlobs } from './references.ts';
import { dropSmallOutput } from './small-outputs.ts';

/** A younger file may belong to an upload, a job or a backup that is under way. */
const GRACE_MS = 24 * 3600_000;
const FIRST_AFTER_MS = 10 * 60_000;
const ROWS_AT_ONCE = 500;

/** Numbers take a fraction of the memory of strings. Two hashes that share one only keep a file longer. */
const shortened = (hash: string): number => Number.parseInt(hash.slice(0, 12), 16);

async function isOld(path: string): Promise<boolean> {
  const file = await stat(path).catch(() => null);
  return file !== null && Date.now() - file.mtimeMs > GRACE_MS;
}

async function clearSmallOutputs(app: App, referenced: Set<number>): Promise<void> {
  const next = 'SELECT hash FROM small_outputs WHERE hash > ? ORDER BY hash LIMIT ?';
  const clearAfter = (last: string): string | undefined => {
    const hashes = app.db.column<string>(next, last, ROWS_AT_ONCE);
    for (const hash of hashes) if (!referenced.has(shortened(hash))) dropSmallOutput(app, hash, Date.now() - GRACE_MS);
    return hashes.at(-1);
  };
  for (let last: string | undefined = ''; last !== undefined; )
    last = await app.db.sharedTransaction(clearAfter.bind(null, last), { mayBeLost: true });
}

/** Removes blobs that nothing names, and temporary files that a killed process left. */
export async function clearUnusedFiles(app: App): Promise<void> {
  const { blobs, settings } = app;
  for (const name of await readdir(blobs.temporaryFolder)) {
    const path = join(blobs.temporaryFolder, name);
    if (await isOld(path)) await rm(path, { recursive: true, force: true });
  }

  const referenced = new Set<number>();
  const db = openToRead(settings.dataFolder);
  await inSlices(referencedBlobs(db), (hash) => referenced.add(shortened(hash))).finally(() => db.close());
  await clearSmallOutputs(app, referenced);
  await refundUnused(app, (hash) => referenced.has(shortened(hash)), Date.now() - GRACE_MS);
  for (const shelf of await readdir(blobs.folder)) {
    for (const hash of await readdir(join(blobs.folder, shelf)).catch(() => [])) {
      const path = blobs.pathOf(hash);
      if (referenced.has(shortened(hash)) || !(await isOld(path))) continue;
      // An upload of the same content may replace it at any moment, so it is moved aside and then looked at again.
      const aside = join(blobs.temporaryFolder, `unused-${hash}`);
      // Windows may refuse to move one that is open, which then waits for another day.
      if ((await rename(path, aside).catch(() => 'refused')) === 'refused') continue;
      await ((await isOld(aside)) ? rm(aside) : rename(aside, path));
    }
  }
}

/** Returns a function that stops the clearing. */
export function clearUnusedFilesDaily(app: App): () => void {
  const clear = (): void => {
    timer = setTimeout(clear, GRACE_MS);
    clearUnusedFiles(app).catch((error: unknown) => app.log.error({ err: error }, 'Unused files could not be cleared'));
  };
  let timer = setTimeout(clear, FIRST_AFTER_MS);
  return () => clearTimeout(timer);
}
