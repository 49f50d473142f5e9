// A data folder may exist already with any mode, and may hold others' files, so each of ours is made private by itself.

import { chmodSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['blobs', 'programs', 'tmp'];
const FILES = /^(linejudge\.sqlite(-wal|-shm)?|before-migration-\d+\.sqlite|serve\.lock|installed)$/;
const FOR_OTHERS = 0o077;

/**
 * Closes what an older version left open, in a data folder or a worker's cache. A closed folder hides all that is in it.
 * Returns the paths that stay open, as on a file system without modes.
 */
export function makeOurFilesPrivate(home: string): string[] {
  for (const name of FOLDERS) mkdirSync(join(home, name), { recursive: true, mode: 0o700 });
  // Windows has no such modes: there a file takes its folder's rights.
  if (process.platform === 'win32') return [];
  const ours = readdirSync(home).filter((name) => FOLDERS.includes(name) || FILES.test(name));
  return ours.map((name) => join(home, name)).filter((path) => !closeToOthers(path));
}

function closeToOthers(path: string): boolean {
  try {
    const { mode } = statSync(path);
    if (mode & FOR_OTHERS) chmodSync(path, mode & ~FOR_OTHERS);
    return (statSync(path).mode & FOR_OTHERS) === 0;
  } catch {
    return false;
  }
}

export const STILL_OPEN =
  'Other users of this machine can read these. Give them to this user, on a file system that keeps modes';
