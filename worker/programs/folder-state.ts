// Tells whether a run has left a box's folders as they were, but for a few new files that are quick to remove.

import { lstatSync, readdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const MAX_ENTRIES = 200;
const MAX_REMOVED_BYTES = 8 * 2 ** 20;

interface Entry {
  state: string;
  /** Infinite for a folder. */
  size: number;
}

export type FolderState = Map<string, Entry>;

/** All at and below `roots`, by path. Null if there is too much to look at between two runs, or some cannot be read. */
export function stateOf(roots: string[]): FolderState | null {
  const found: FolderState = new Map();
  const paths = [...roots];
  try {
    for (const path of paths) {
      const stats = lstatSync(path);
      const { mode, ino, size, mtimeMs, ctimeMs } = stats;
      const isFolder = stats.isDirectory();
      const state = isFolder ? `${mode} ${ino}` : `${mode} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
      found.set(path, { state, size: isFolder ? Number.POSITIVE_INFINITY : size });
      const names = isFolder ? readdirSync(path) : [];
      if (paths.length + names.length > MAX_ENTRIES) return null;
      paths.push(...names.map((name) => join(path, name)));
    }
  } catch {
    return null;
  }
  return found;
}

/** Removes the files that are new since `before`. Returns whether all is then as it was. */
export function restore(roots: string[], before: FolderState): boolean {
  const now = stateOf(roots);
  if (!now || [...before].some(([path, { state }]) => now.get(path)?.state !== state)) return false;
  const added = [...now].filter(([path]) => !before.has(path));
  if (added.reduce((bytes, [, { size }]) => bytes + size, 0) > MAX_REMOVED_BYTES) return false;
  for (const [path] of added) unlinkSync(path);
  return true;
}
