import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../app.ts';
import { freeBytes, LOW_DISK_BYTES } from './disk.ts';

const MAX_CACHED_BYTES = 2 * 2 ** 30;
const MIN_COUNTED_BYTES = 64 * 1024;

type Pack = () => Promise<AsyncIterable<Buffer | string>>;

const filesOf = perApp(
  ({ blobs }) =>
    new LRUCache<string, { path: string; size: number }, Pack>({
      maxSize: MAX_CACHED_BYTES,
      sizeCalculation: ({ size }) => Math.min(MAX_CACHED_BYTES, size + MIN_COUNTED_BYTES),
      dispose: ({ path }) => void rm(path, { force: true }).catch(() => {}),
      // Otherwise an entry that is evicted while it is being made fails the requests that wait for it.
      ignoreFetchAbort: true,
      async fetchMethod(_key, _stale, { context: pack }) {
        const path = join(blobs.temporaryFolder, randomUUID());
        await pipeline(await pack(), createWriteStream(path)).catch(async (error: unknown) => {
          await rm(path, { force: true });
          throw error;
        });
        return { path, size: (await stat(path)).size };
      },
    }),
);

/** A compressed copy that many will ask for, made once. Null where the disk's room is needed for uploads. */
export async function packedFile(app: App, key: string, unpackedBytes: number, pack: Pack): Promise<string | null> {
  const files = filesOf(app);
  if (!files.has(key) && freeBytes(app.settings.dataFolder) < LOW_DISK_BYTES + unpackedBytes) return null;
  return (await files.forceFetch(key, { context: pack })).path;
}
