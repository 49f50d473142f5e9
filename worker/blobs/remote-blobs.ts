import { createReadStream } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { BlobLost, type BlobRef, type Blobs, type Chunks, Unavailable } from '../../common/blobs/blobs.ts';
import { DiskBlobs } from '../../common/blobs/disk-blobs.ts';

const MAX_TRANSFER_MS = 10 * 60_000;

export interface ServerAddress {
  url: string;
  token: string;
}

export class ShutOut extends Unavailable {}

/** Calls one of the routes that the server keeps for workers. */
export async function askServer(
  { url, token }: ServerAddress,
  path: string,
  init: RequestInit = {},
): Promise<Response> {
  const options = {
    ...init,
    headers: { authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(MAX_TRANSFER_MS),
  };
  const response = await fetch(`${url}/api/v1/worker${path}`, { ...options, redirect: 'error' }).catch(
    (error: Error) => {
      throw new Unavailable(`${url} cannot be reached (${((error.cause as Error | undefined) ?? error).message}).`);
    },
  );
  if (response.ok) return response;
  // Only our own error codes are believed: a proxy may answer anything while the server restarts.
  const { error } = (await response.json().catch(() => ({}))) as { error?: { code: string } };
  if (error?.code === 'file-lost') throw new BlobLost(path.split('/').at(-1) ?? '');
  if (error?.code === 'not-a-worker')
    throw new ShutOut(`${url} does not accept this worker token. Make one under Admin → Workers.`);
  throw new Unavailable(`${url} answered ${response.status}.`);
}

/** The server's blobs, fetched over HTTP, checked against their hash and cached on this machine. */
export class RemoteBlobs implements Blobs {
  private readonly cache: DiskBlobs;
  private readonly fetching = new Map<string, Promise<void>>();
  private trimming = Promise.resolve();
  /** At the start nothing is known of the cache's size. */
  private bytesSinceTrim = Number.POSITIVE_INFINITY;

  constructor(
    private readonly server: ServerAddress,
    folder: string,
    private readonly cacheBytes: number,
  ) {
    this.cache = new DiskBlobs(folder);
  }

  async locate(hash: string): Promise<string> {
    const path = this.cache.pathOf(hash);
    try {
      // The access time orders the cache. The modification time must stay, as it vouches for the content.
      await utimes(path, new Date(), (await stat(path)).mtime);
      return await this.cache.locate(hash);
    } catch {
      const fetched = this.fetching.get(hash) ?? this.fetch(hash).finally(() => this.fetching.delete(hash));
      this.fetching.set(hash, fetched);
      await fetched;
      return path;
    }
  }

  async put(content: Chunks): Promise<BlobRef> {
    const blob = await this.cache.put(content);
    this.bytesSinceTrim += blob.size;
    const body = Readable.toWeb(createReadStream(this.cache.pathOf(blob.hash))) as ReadableStream;
    await askServer(this.server, `/blobs/${blob.hash}`, { method: 'PUT', body, duplex: 'half' });
    return blob;
  }

  /** Removes the least recently used files until the cache is within its bound, but none used since `inUseSince`. */
  trim(inUseSince: number): Promise<void> {
    // One waits for another, which may have had to leave files that are now free.
    this.trimming = this.trimming.catch(() => {}).then(() => this.removeUnused(inUseSince));
    return this.trimming;
  }

  private async removeUnused(inUseSince: number): Promise<void> {
    if (this.bytesSinceTrim < this.cacheBytes / 10) return;
    this.bytesSinceTrim = 0;
    const files: { path: string; size: number; usedAt: number }[] = [];
    for (const name of await readdir(this.cache.folder, { recursive: true })) {
      const path = join(this.cache.folder, name);
      const file = await stat(path).catch(() => null);
      if (file?.isFile()) files.push({ path, size: file.size, usedAt: file.atimeMs });
    }
    let excess = files.reduce((sum, { size }) => sum + size, 0) - 0.9 * this.cacheBytes;
    for (const { path, size, usedAt } of files.sort((a, b) => a.usedAt - b.usedAt)) {
      if (excess <= 0) return;
      // The file may have been used again since the list was made.
      if (usedAt >= inUseSince || ((await stat(path).catch(() => null))?.atimeMs ?? 0) >= inUseSince) continue;
      await rm(path, { force: true });
      excess -= size;
    }
    if (excess > 0) this.bytesSinceTrim = Number.POSITIVE_INFINITY;
  }

  private async fetch(hash: string): Promise<void> {
    const { body } = await askServer(this.server, `/blobs/${hash}`);
    const staged = await this.cache.stage((body ?? []) as Chunks).catch((error: Error) => {
      throw new Unavailable(`A download failed: ${error.message}`);
    });
    if (staged.hash !== hash) {
      await rm(staged.path);
      throw new Unavailable('A file was damaged on its way from the server.');
    }
    await this.cache.keep(staged);
    await utimes(this.cache.pathOf(hash), new Date(), new Date());
    this.bytesSinceTrim += staged.size;
  }
}
