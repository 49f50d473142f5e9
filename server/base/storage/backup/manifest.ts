// A backup's database and its manifest cannot be replaced in one step. So the next manifest is written beside the old
// one first, and whichever of the two has the database's hash is the one that counts.

import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { hashOfFile, syncFolder } from '../../../../common/blobs/disk-blobs.ts';
import { databasePath } from '../../database/migrate.ts';

export const MANIFEST = 'backup.json';
const NEXT_MANIFEST = 'backup.next.json';

/** `lost` and `faults` say what was wrong before the backup was taken. */
const schema = z.object({
  version: z.string(),
  takenAt: z.string(),
  database: z.string(),
  changes: z.number().default(0),
  lost: z.array(z.string()),
  faults: z.array(z.string()),
});
type Manifest = z.infer<typeof schema>;

/** Null if the file cannot be read, or was cut short. */
const read = (path: string): Promise<Manifest | null> =>
  readFile(path, 'utf8')
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => null);

/** The next manifest, if an update was stopped just after it had put its database in place. */
async function readNextIfCurrent(backup: string): Promise<Manifest | null> {
  const next = await read(join(backup, NEXT_MANIFEST));
  return next && next.database === (await hashOfFile(databasePath(backup)).catch(() => null)) ? next : null;
}

export async function readManifest(backup: string): Promise<Manifest | null> {
  return (await readNextIfCurrent(backup)) ?? read(join(backup, MANIFEST));
}

async function promoteNext(backup: string): Promise<void> {
  await rename(join(backup, NEXT_MANIFEST), join(backup, MANIFEST));
  await syncFolder(backup);
}

/** Turns the backup into the one that `manifest` describes. Its blobs must be there already. */
export async function commitBackup(backup: string, newDatabase: string, manifest: Manifest): Promise<void> {
  // An update that was stopped may have left the only manifest that fits the database. It must not be overwritten.
  if (await readNextIfCurrent(backup)) await promoteNext(backup);
  await writeFile(newDatabase, '', { flag: 'a', flush: true });
  await writeFile(join(backup, NEXT_MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true, mode: 0o600 });
  await syncFolder(backup);
  await rename(newDatabase, databasePath(backup));
  await syncFolder(backup);
  await promoteNext(backup);
}
