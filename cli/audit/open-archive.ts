import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import pLimit from 'p-limit';
import { BlobLost, type Blobs } from '../../common/blobs/blobs.ts';
import { hashOfFile } from '../../common/blobs/disk-blobs.ts';
import { formatBytes } from '../../common/format-bytes.ts';
import { type ArchiveRecord, archiveRecord } from '../../server/domain/exports/archive-record.ts';
import { UsageError } from '../errors.ts';

export type Progress = (done: number, total: number) => void;

const MAX_LIST_BYTES = 500 * 2 ** 20;

/** The file's path and size, or null unless it is a plain file within the folder. */
async function fileIn(folder: string, name: string): Promise<{ path: string; size: number } | null> {
  const path = await realpath(join(folder, name)).catch(() => '');
  const facts = path.startsWith(folder + sep) ? await stat(path) : null;
  return facts?.isFile() ? { path, size: facts.size } : null;
}

/** `blobs` has only the files whose hashes are right. `record` is null if it cannot be read. */
export async function openArchive(
  given: string,
  progress: Progress,
): Promise<{ record: ArchiveRecord | null; blobs: Blobs; faults: string[] }> {
  const folder = await realpath(given).catch(() => given);
  const read = async (name: string): Promise<string> => {
    const file = await fileIn(folder, name);
    if (!file)
      throw new UsageError(`${given} is not a folder with a ${name}. Unpack the archive's zip, and give its folder.`);
    if (file.size > MAX_LIST_BYTES)
      throw new UsageError(`${name} is larger than the ${formatBytes(MAX_LIST_BYTES)} that an audit can read.`);
    return readFile(file.path, 'utf8');
  };
  const sums = await read('SHA256SUMS');
  const results = await read('results.json');
  const listed = [...sums.matchAll(/^([0-9a-f]{64}) {2}(.+)$/gm)];
  const faults = ['results.json', 'index.html']
    .filter((name) => !listed.some(([, , path]) => path === name))
    .map((name) => `${name} is not listed in SHA256SUMS.`);
  const sound = new Map<string, string>();
  let done = 0;
  await pLimit(8).map(listed, async ([, hash = '', name = '']) => {
    const file = await fileIn(folder, name);
    const actual = file && (await hashOfFile(file.path, file.size));
    if (!file) faults.push(`${name} is missing.`);
    else if (actual !== hash) faults.push(`${name} has been changed: its SHA-256 is not the listed one.`);
    else if (name.replace(/\.\w+$/, '') === `files/${hash}`) sound.set(hash, file.path);
    else if (name.startsWith('files/')) faults.push(`${name} has been changed: its SHA-256 is not its name.`);
    progress(++done, listed.length);
  });
  faults.sort();
  const blobs = {
    locate: async (hash: string): Promise<string> =>
      sound.get(hash) ??
      Promise.reject(Object.assign(new BlobLost(hash), { message: `files/${hash} is missing, or has been changed.` })),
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
