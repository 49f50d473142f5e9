import { createReadStream } from 'node:fs';
import { lstat, readdir, readlink, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { invalid, type Refusal } from '../../base/refusal.ts';
import { type Entry, type FileEntry, type FolderEntry, isClutter, tooManyFiles } from './entries.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: "it is not a folder. Give the package's folder",
  EACCES: 'permission is denied. Let this user read it',
};

export function unreadable(path: string, error: unknown): Refusal {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return invalid(`Cannot read ${path}: ${CAUSES[code] ?? message}.`);
}

function fileOnDisk(path: string, size: number): FileEntry {
  async function* open(): AsyncIterable<Buffer> {
    try {
      // A file that grows after it was measured must not get past the limits.
      if (size > 0) yield* createReadStream(path, { end: size - 1, highWaterMark: 2 ** 20 });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return { kind: 'file', size, open };
}

export function folderOnDisk(path: string, mostFiles: number): FolderEntry {
  let listed: Promise<Map<string, Entry>> | undefined;
  return { kind: 'folder', children: () => (listed ??= list(path, mostFiles)) };
}

async function list(folder: string, mostFiles: number): Promise<Map<string, Entry>> {
  const refuse = (error: unknown): never => {
    throw unreadable(folder, error);
  };
  const names = (await readdir(folder).catch(refuse)).filter((name) => !isClutter(name));
  if (names.length > mostFiles) throw tooManyFiles(mostFiles);
  const children = new Map<string, Entry>();
  for (const name of names) {
    const path = join(folder, name);
    const facts = await lstat(path).catch(refuse);
    if (facts.isDirectory()) children.set(name, folderOnDisk(path, mostFiles));
    else if (facts.isSymbolicLink()) children.set(name, { kind: 'link', target: () => relativeTarget(path) });
    else if (facts.isFile()) children.set(name, fileOnDisk(path, facts.size));
    else throw invalid(`${path} is a pipe, socket or device, which a package cannot hold. Remove it.`);
  }
  return children;
}

/** An absolute link may well point into the package, and is then as good as a relative one. */
async function relativeTarget(link: string): Promise<string> {
  const target = await readlink(link);
  if (!isAbsolute(target)) return target.replaceAll(sep, '/');
  const real = await realpath(target).catch(() => target);
  return relative(await realpath(dirname(link)), real).replaceAll(sep, '/');
}
