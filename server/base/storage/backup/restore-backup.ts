import { createReadStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import { DiskBlobs, hashOfFile } from '../../../../common/blobs/disk-blobs.ts';
import { databasePath, refuseNewerData } from '../../database/migrate.ts';
import { SetupError } from '../../setup-error.ts';
import { checkData } from '../check-data.ts';
import { isNewOrEmpty } from './claim-folder.ts';
import { copyBlobs } from './copy-blobs.ts';
import { MANIFEST, readManifest } from './manifest.ts';

/** Checks all of the backup first, and restores nothing if there are faults. */
export async function restoreBackup(backup: string, dataFolder: string): Promise<{ blobs: number; faults: string[] }> {
  const expected = await readManifest(backup);
  if (!expected) throw new SetupError(`${backup} has no readable ${MANIFEST}: it is not a backup, or was cut short.`);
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

  if (!(await isNewOrEmpty(dataFolder))) {
    throw new SetupError(
      `${dataFolder} is not empty. Name a new folder, or move this one aside; nothing is ever overwritten.`,
    );
  }
  const blobs = new DiskBlobs(dataFolder);
  const gone = await copyBlobs(sound, new DiskBlobs(backup), blobs);
  // The database is put in place last, and only once it is complete.
  const staged = await blobs.stage(createReadStream(databasePath(backup)));
  // A restore takes no lock, as the backup may be on a disk that is read-only.
  if (gone.length > 0 || staged.hash !== expected.database)
    throw new SetupError(`${backup} changed while it was read. Stop its timer, empty ${dataFolder}, and try again.`);
  await rename(staged.path, databasePath(dataFolder));
  return { blobs: sound.length, faults: [] };
}
