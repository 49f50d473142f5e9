import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { DiskBlobs, hashOfFile } from '../../../common/blobs/disk-blobs.ts';
import { version } from '../../../common/package-root.ts';
import { databasePath, refuseNewerData } from '../database/migrate.ts';
import { createPrivately } from '../database/sqlite.ts';
import { SetupError } from '../setup-error.ts';
import { checkData } from './check-data.ts';
import { openToRead } from './references.ts';

/** Written last, so a backup that was cut short has none. `lost` and `faults` say what was wrong before it was taken. */
const MANIFEST = 'backup.json';
const manifest = z.object({
  version: z.string(),
  takenAt: z.string(),
  database: z.string(),
  lost: z.array(z.string()),
  faults: z.array(z.string()),
});
const COPIES_AT_ONCE = 8;

export interface Copied {
  blobs: number;
  faults: string[];
}

async function makeEmptyFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await readdir(folder)).some((name) => name !== 'lost+found')) {
    throw new SetupError(
      `${folder} is not empty. Name a new folder, or move this one aside; nothing is ever overwritten.`,
    );
  }
}

async function copyBlobs(hashes: string[], fromFolder: string, toFolder: string): Promise<void> {
  const from = new DiskBlobs(fromFolder);
  const to = new DiskBlobs(toFolder);
  const remaining = hashes.values();
  const copyRemaining = async (): Promise<void> => {
    for (const hash of remaining) await to.put(createReadStream(from.pathOf(hash)));
  };
  await Promise.all(Array.from({ length: COPIES_AT_ONCE }, copyRemaining));
}

/** The database is copied first. Every blob that it names was on disk before then, and blobs never change. */
export async function takeBackup(dataFolder: string, target: string): Promise<Copied> {
  await makeEmptyFolder(target);
  createPrivately(databasePath(target));
  const db = openToRead(dataFolder);
  try {
    db.prepare('VACUUM INTO ?').run(databasePath(target));
  } finally {
    db.close();
  }
  const { faults, sound, lost } = await checkData(target, dataFolder);
  await copyBlobs(sound, dataFolder, target);
  await writeFile(databasePath(target), '', { flag: 'a', flush: true });
  const contents = {
    version,
    takenAt: new Date().toISOString(),
    database: await hashOfFile(databasePath(target)),
    lost,
    faults,
  };
  await writeFile(join(target, MANIFEST), `${JSON.stringify(contents, null, 2)}\n`, { flush: true, mode: 0o600 });
  return {
    blobs: sound.length,
    faults: [...faults, ...lost.map((hash) => `The blob ${hash} was missing or damaged already.`)],
  };
}

/** Checks all of the backup first, and restores nothing if there are faults. */
export async function restoreBackup(backup: string, dataFolder: string): Promise<Copied> {
  const expected = await readFile(join(backup, MANIFEST), 'utf8')
    .then((text) => manifest.parse(JSON.parse(text)))
    .catch(() => {
      throw new SetupError(`${backup} has no readable ${MANIFEST}: it is not a backup, or was cut short.`);
    });
  if ((await hashOfFile(databasePath(backup)).catch(() => null)) !== expected.database) {
    return { blobs: 0, faults: ['Its database is missing, or has changed since the backup was taken.'] };
  }
  refuseNewerData(backup);
  const { sound, lost, ...found } = await checkData(backup);
  const faults = found.faults.filter((fault) => !expected.faults.includes(fault));
  faults.push(
    ...lost.filter((hash) => !expected.lost.includes(hash)).map((hash) => `The blob ${hash} is missing or damaged.`),
  );
  if (faults.length > 0) return { blobs: 0, faults };

  await makeEmptyFolder(dataFolder);
  await copyBlobs(sound, backup, dataFolder);
  // The database is put in place last, and only once it is complete.
  const staged = await new DiskBlobs(dataFolder).stage(createReadStream(databasePath(backup)));
  await rename(staged.path, databasePath(dataFolder));
  return { blobs: sound.length, faults: [] };
}
