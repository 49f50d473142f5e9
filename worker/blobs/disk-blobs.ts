import { createHash, randomUUID } from 'node:crypto';
import { closeSync, fdatasync, fsync, mkdirSync, openSync, renameSync, writeFile, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { BlobRef, Blobs, Chunks } from './blobs.ts';

/** One sync of a whole large file stalls every other write to the disk, SQLite's commits included. */
const SYNC_EVERY_BYTES = 8 * 2 ** 20;
/** A trip through the thread pool costs more than a small call to the page cache, so only waits for the disk take one. */
const WRITTEN_DIRECTLY_BYTES = 64 * 1024;

const [append, syncData, syncAll] = [promisify(writeFile), promisify(fdatasync), promisify(fsync)];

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
    const file = openSync(path, 'wx');
    let size = 0;
    let synced = 0;
    try {
      for await (const chunk of content) {
        digest.update(chunk);
        size += chunk.length;
        if (size <= WRITTEN_DIRECTLY_BYTES) writeFileSync(file, chunk);
        else await append(file, chunk);
        if (size - synced >= SYNC_EVERY_BYTES) {
          await syncData(file);
          synced = size;
        }
      }
      await syncData(file);
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    } finally {
      closeSync(file);
    }
    return { path, hash: digest.digest('hex'), size };
  }

  /** Replaces any file of the same hash, which also mends a damaged one. */
  async keep({ path, hash, size }: StagedBlob): Promise<BlobRef> {
    const target = this.pathOf(hash);
    if (mkdirSync(dirname(target), { recursive: true })) await syncFolder(this.folder);
    renameSync(path, target);
    await syncFolder(dirname(target));
    return { hash, size };
  }
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return; // Windows cannot open a folder for syncing.
  const folder = openSync(path, 'r');
  try {
    await syncAll(folder);
  } finally {
    closeSync(folder);
  }
}
