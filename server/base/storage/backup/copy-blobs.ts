import { open, rm } from 'node:fs/promises';
import type { DiskBlobs, StagedBlob } from '../../../../common/blobs/disk-blobs.ts';

const COPIES_AT_ONCE = 8;

/** Null if the original is missing or damaged. */
async function stageCopy(hash: string, from: DiskBlobs, to: DiskBlobs): Promise<StagedBlob | null> {
  const original = await open(from.pathOf(hash)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!original) return null;
  const copy = await to.stage(original.createReadStream()).finally(() => original.close());
  if (copy.hash === hash) return copy;
  await rm(copy.path);
  return null;
}

/** Stops at a failure, but throws only once the work under way has ended, so that the caller can clear up. */
async function severalAtOnce<Item>(items: Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const remaining = items.values();
  const errors: unknown[] = [];
  const workOnRemaining = async (): Promise<void> => {
    for (const item of remaining) if (errors.length === 0) await work(item).catch((error) => errors.push(error));
  };
  await Promise.all(Array.from({ length: COPIES_AT_ONCE }, workOnRemaining));
  if (errors.length > 0) throw errors[0];
}

/**
 * Returns the hashes whose originals are missing or damaged. No copy leaves the temporary folder until all are made,
 * so emptying that gives back the room if the disk fills.
 */
export async function copyBlobs(hashes: string[], from: DiskBlobs, to: DiskBlobs): Promise<string[]> {
  const copies: StagedBlob[] = [];
  const lost: string[] = [];
  await severalAtOnce(hashes, async (hash) => {
    const copy = await stageCopy(hash, from, to);
    if (copy) copies.push(copy);
    else lost.push(hash);
  });
  await severalAtOnce(copies, (copy) => to.keep(copy));
  return lost;
}
