import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { BlobRef, Blobs, Chunks } from './blobs.ts';

/** One sync of a whole large file stalls every other write to the disk, SQLite's commits included. */
const SYNC_EVERY_BYTES = 8 * 2 ** 20;

/** Content that is on disk but not yet in the store: keep it or discard it. */
export interface StagedBlob extends BlobRef {
  path: string;
}

/** Files named by their SHA-256. A file is in the store only once it is whole and synced. */
export class DiskBlobs implements Blobs {
  readonly folder: string;
  readonly temporaryFolder: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'blobs');
    this.temporaryFolder = join(dataFolder, 'tmp');
    mkdirSync(this.folder, { recursive: true });
    mkdirSync(this.temporaryFolder, { recursive: true });
  }

  pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash);
  }

  async locate(hash: string): Promise<string> {
    return this.pathOf(hash);
  }

  async put(content: Chunks): Promise<BlobRef> {
    return this.keep(await this.stage(content));
  }

  async stage(content: Chunks): Promise<StagedBlob> {
    const path = join(this.temporaryFolder, randomUUID());
    const digest = createHash('sha256');
    const file = await open(path, 'wx');
    let size = 0;
    let synced = 0;
    try {
      for await (const chunk of content) {
        digest.update(chunk);
        await file.writeFile(chunk);
        size += chunk.length;
        if (size - synced >= SYNC_EVERY_BYTES) {
          await file.datasync();
          synced = size;
        }
      }
      await file.datasync();
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    } finally {
      await file.close();
    }
    return { path, hash: digest.digest('hex'), size };
  }

  /** Replaces any file of the same hash, which also mends a damaged one. */
  async keep({ path, hash, size }: StagedBlob): Promise<BlobRef> {
    const target = this.pathOf(hash);
    if (await mkdir(dirname(target), { recursive: true })) await syncFolder(this.folder);
    await rename(path, target);
    await syncFolder(dirname(target));
    return { hash, size };
  }
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return; // Windows cannot open a folder for syncing.
  const folder = await open(path, 'r');
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}
