import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  fdatasync,
  fsync,
  mkdirSync,
  open,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFile,
  writeFileSync,
} from 'node:fs';
import { rename, rm, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { LRUCache } from 'lru-cache';
import { BlobLost, type BlobRef, type Blobs, type Chunks } from './blobs.ts';

/** One sync of a whole large file stalls every other write to the disk, SQLite's commits included. */
const SYNC_EVERY_BYTES = 8 * 2 ** 20;

const create = promisify(open);
const append = promisify(writeFile);
const syncData = promisify(fdatasync);
const syncAll = promisify(fsync);

const PRIVATE_FOLDER = { recursive: true, mode: 0o700 };
const MAX_REMEMBERED = 10_000;
/** Reading or writing this little at once is cheaper than a turn in the thread pool, as is renaming. */
const SMALL_BYTES = 64 * 1024;

/** Content that is on disk but not yet in the store: keep it or discard it. */
export interface StagedBlob extends BlobRef {
  path: string;
}

/** Files named by their SHA-256. A file is in the store only once it is whole and synced. */
export class DiskBlobs implements Blobs {
  readonly folder: string;
  readonly temporaryFolder: string;
  private subfoldersSynced = Promise.resolve();
  private readonly checked = new LRUCache<string, { state: string; hash: Promise<string> }>({ max: MAX_REMEMBERED });

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'blobs');
    this.temporaryFolder = join(dataFolder, 'tmp');
    mkdirSync(this.folder, PRIVATE_FOLDER);
    mkdirSync(this.temporaryFolder, PRIVATE_FOLDER);
  }

  pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash);
  }

  /** Checks a file's hash again only if the file has changed on disk. Concurrent callers share one check. */
  async locate(hash: string): Promise<string> {
    const path = this.pathOf(hash);
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) throw new BlobLost(hash);
    const state = `${file.ino} ${file.size} ${Math.round(file.mtimeMs)}`;
    let check = this.checked.get(hash);
    if (check?.state !== state) {
      check = { state, hash: hashOfFile(path, file.size) };
      this.checked.set(hash, check);
      check.hash.catch(() => this.checked.delete(hash));
    }
    if ((await check.hash) !== hash) {
      this.checked.delete(hash);
      throw new BlobLost(hash);
    }
    return path;
  }

  async put(content: Chunks): Promise<BlobRef> {
    return this.keep(await this.stage(content));
  }

  async stage(content: Chunks): Promise<StagedBlob> {
    const path = join(this.temporaryFolder, randomUUID());
    const digest = createHash('sha256');
    const file = await create(path, 'wx', 0o600);
    let size = 0;
    let synced = 0;
    try {
      for await (const chunk of content) {
        digest.update(chunk);
        size += chunk.length;
        if (size <= SMALL_BYTES) writeFileSync(file, chunk);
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

  /** Replaces any file of the same hash, which also mends a damaged one. A file's mtime says when it was last kept. */
  async keep({ path, hash, size }: StagedBlob): Promise<BlobRef> {
    const target = this.pathOf(hash);
    if (mkdirSync(dirname(target), PRIVATE_FOLDER)) this.subfoldersSynced = syncFolder(this.folder);
    await this.subfoldersSynced.catch(() => syncFolder(this.folder));
    utimesSync(path, new Date(), new Date());
    try {
      // Freeing a large file that is replaced takes long.
      if (size <= SMALL_BYTES) renameSync(path, target);
      else await rename(path, target);
    } catch (error) {
      // Windows cannot replace a file that is open. A sound one will do, once it looks too new to be cleared as unused.
      await this.locate(hash).catch(() => Promise.reject(error));
      await utimes(target, new Date(), new Date());
      await rm(path);
    }
    await syncFolder(dirname(target));
    return { hash, size };
  }
}

export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return; // Windows cannot open a folder for syncing.
  const folder = openSync(path, 'r');
  try {
    await syncAll(folder);
  } finally {
    closeSync(folder);
  }
}

export async function hashOfFile(path: string, knownSize = Number.POSITIVE_INFINITY): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of knownSize <= SMALL_BYTES ? [readFileSync(path)] : createReadStream(path))
    digest.update(chunk);
  return digest.digest('hex');
}
