import { BlobLost } from '../../../common/blobs/blobs.ts';
import { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { openToRead, referencedBlobs } from './references.ts';
import { isSound } from './small-outputs.ts';

export interface DataCheck {
  /** What is wrong with the database itself. */
  faults: string[];
  /** The blob files that are sound. Small outputs are rows of the database, so they are not listed. */
  sound: string[];
  /** Blobs that are missing, or whose content does not match their hash. */
  lost: string[];
}

const UNJUDGED =
  'SELECT count(*) FROM submissions s WHERE NOT EXISTS (SELECT 1 FROM judgings WHERE submission_id = s.id AND current)';

/** Reads the whole of a database, and every blob that it names from `blobFolder`. */
export async function checkData(dataFolder: string, blobFolder = dataFolder): Promise<DataCheck> {
  const check: DataCheck = { faults: [], sound: [], lost: [] };
  let hashes = new Set<string>();
  const db = openToRead(dataFolder);
  try {
    check.faults.push(
      ...(db.prepare('PRAGMA integrity_check(5)').pluck().all() as string[]).filter((line) => line !== 'ok'),
    );
    if (db.prepare('PRAGMA foreign_key_check').get()) check.faults.push('A row refers to one that is missing.');
    if (db.prepare(UNJUDGED).pluck().get()) check.faults.push('A submission has no current judging.');
    // A backup may be of an older format.
    const hasSmallOutputs = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'small_outputs'").get() !== undefined;
    hashes = new Set(referencedBlobs(db, { butSmallOutputs: hasSmallOutputs }));
    const small = hasSmallOutputs ? db.prepare('SELECT hash, content FROM small_outputs').raw().iterate() : [];
    for (const [hash, content] of small as Iterable<[string, Buffer]>) if (!isSound(hash, content)) hashes.add(hash);
  } catch (error) {
    check.faults.push((error as Error).message);
  } finally {
    db.close();
  }
  const blobs = new DiskBlobs(blobFolder);
  for (const hash of hashes) {
    try {
      await blobs.locate(hash);
      check.sound.push(hash);
    } catch (error) {
      if (!(error instanceof BlobLost)) throw error;
      check.lost.push(hash);
    }
  }
  return check;
}
