import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Blobs } from '../../common/blobs/blobs.ts';
import { BlobLost } from '../../common/blobs/blobs.ts';
import type { ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import { archiveRecord } from '../../server/domain/exports/archive-record.ts';
import { UsageError } from '../errors.ts';

export type Progress = (done: number, total: number) => void;

async function hashOfFile(path: string): Promise<string | null> {
  if (!(await lstat(path).catch(() => null))?.isFile()) return null;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/** `blobs` has only the files whose hashes are right. `record` is null if it cannot be read. */
export async function openArchive(
  folder: string,
  progress: Progress,
): Promise<{ record: ArchiveRecord | null; blobs: Blobs; faults: string[] }> {
  const read = (name: string): Promise<string> =>
    readFile(join(folder, name), 'utf8').catch(() =>
      Promise.reject(new UsageError(`${folder} has no ${name}. Give the folder of an archive, unpacked.`)),
    );
  const [sums, results] = [await read('SHA256SUMS'), await read('results.json')];
  const listed = [...sums.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)];
  const [faults, sound] = [[] as string[], new Map<string, string>()];
  let done = 0;
  await pLimit(8).map(listed, async ([, hash = '', path = '']) => {
    const actual = path.split(/[/\\]/).includes('..') ? null : await hashOfFile(join(folder, path));
    if (actual === hash) sound.set(hash, join(folder, path));
    else faults.push(`${path} ${actual ? 'has been changed: its SHA-256 is not the listed one' : 'is missing'}.`);
    progress(++done, listed.length);
  });
  faults.sort();
  const blobs = {
    locate: async (hash: string): Promise<string> => sound.get(hash) ?? Promise.reject(new BlobLost(hash)),
    put: () => Promise.reject(new Error('An archive is only read.')),
  };
  const { data, error } = archiveRecord.safeParse(
    await Promise.resolve(results)
      .then(JSON.parse)
      .catch(() => null),
  );
  const [issue] = error?.issues ?? [];
  if (issue) faults.push(`results.json cannot be read (${[...issue.path, issue.message].join(': ')}).`);
  return { record: data ?? null, blobs, faults };
}
