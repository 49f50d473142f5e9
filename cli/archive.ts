import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pino } from 'pino';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import type { App } from '../server/base/app.ts';
import { Database } from '../server/base/database/database.ts';
import { databasePath } from '../server/base/database/migrate.ts';
import { readSettings } from '../server/base/settings.ts';
import { contestNamed } from '../server/domain/contests/contests.ts';
import { archiveFiles } from '../server/web/exports/archive-files.ts';
import { UsageError } from './errors.ts';
import { existingDataFolder } from './existing-data.ts';

export async function archive(slug: string, target: string): Promise<number> {
  const dataFolder = existingDataFolder();
  if ((await readdir(target).catch(() => [])).length > 0)
    throw new UsageError(`${target} is not empty. Give a new or empty folder.`);
  const [db, blobs] = [new Database(databasePath(dataFolder)), new DiskBlobs(dataFolder)];
  // It only reads, so it has no queue.
  const app = {
    settings: readSettings(process.env),
    db,
    blobs,
    clock: Date.now,
    log: pino({ level: 'silent' }),
  } as App;
  const entries = await archiveFiles(app, contestNamed(app, slug)).finally(() => db.close());
  for (const [path, file] of entries) {
    await mkdir(dirname(join(target, path)), { recursive: true });
    await (typeof file === 'string'
      ? writeFile(join(target, path), file)
      : copyFile(await blobs.locate(file.hash), join(target, path)));
  }
  console.log(`Wrote ${entries.size} files. Open ${join(target, 'index.html')}.`);
  return 0;
}
