import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import { streamOf } from '../common/text/file-data.ts';
import type { App } from '../server/base/app.ts';
import { readSettings } from '../server/base/settings.ts';
import { dataOf } from '../server/base/storage/small-outputs.ts';
import { isStreamed } from '../server/base/storage/zip-stored.ts';
import { contestNamed } from '../server/domain/contests/contests.ts';
import { archiveHasAliases } from '../server/domain/exports/archive.ts';
import { archiveFiles } from '../server/web/exports/archive-files.ts';
import { UsageError } from './errors.ts';
import { existingDataFolder, openUpgraded } from './existing-data.ts';

export async function archive(
  slug: string,
  target: string,
  { realNames = false }: { realNames?: boolean },
): Promise<number> {
  const dataFolder = existingDataFolder();
  if ((await readdir(target).catch(() => [])).length > 0)
    throw new UsageError(`${target} is not empty. Give a new or empty folder.`);
  const db = openUpgraded(dataFolder);
  const blobs = new DiskBlobs(dataFolder);
  // The server may be running, and only it may store a board's cells.
  db.connection.pragma('query_only = ON');
  // This command judges nothing, so it has no queue.
  const app = {
    settings: readSettings(process.env),
    db,
    blobs,
    clock: Date.now,
    log: pino({ level: 'silent' }),
  } as App;
  const files = await writeArchive(app, slug, target, realNames).finally(() => db.close());
  console.log(`Wrote ${files} files. Open ${join(target, 'index.html')}.`);
  return 0;
}

/** Returns how many files were written. */
async function writeArchive(app: App, slug: string, target: string, realNames: boolean): Promise<number> {
  const contest = contestNamed(app, slug);
  const entries = await archiveFiles(app, contest, realNames);
  if (archiveHasAliases(contest, realNames))
    console.log("The archive shows aliases in place of names. The contest's Results tab has the key to them.");
  for (const [path, file] of entries) {
    await mkdir(dirname(join(target, path)), { recursive: true });
    if (typeof file === 'string') await writeFile(join(target, path), file);
    else
      await writeFile(
        join(target, path),
        isStreamed(file) ? await file.open() : streamOf(await dataOf(app, file.hash)),
      );
  }
  return entries.size;
}
