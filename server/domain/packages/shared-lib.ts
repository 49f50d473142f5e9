import { lstat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { folderOnDisk } from './disk-entries.ts';
import { type Entry, folderHolding } from './entries.ts';
import type { FoundPackage } from './find-packages.ts';

const LIB = 'lib';

/** Only a folder with this file is shared, so a package cannot read a `lib` that happens to lie beside it. */
const MARKER = 'SHARED.md';

const MODULE = /\.[jt]s$/;

/** The shared folder beside a package's folder on this machine. Nothing else there is listed, and no link is followed. */
export async function sharedLibOnDisk(packageFolder: string, mostFiles: number): Promise<Entry | undefined> {
  const lib = resolve(packageFolder, '..', LIB);
  const [folder, marker] = await Promise.all([lib, resolve(lib, MARKER)].map((path) => lstat(path).catch(() => null)));
  return folder?.isDirectory() && marker ? folderOnDisk(lib, mostFiles) : undefined;
}

/**
 * Adds the modules of the shared folder beside a package to the package's own `lib/`, whose files win.
 * `besideTop` is the shared folder of a package that is itself the top of what was given.
 */
export async function withSharedLib(found: FoundPackage, besideTop?: Entry): Promise<FoundPackage> {
  const shared = await childrenOf(found.parent ? (await childrenOf(found.parent.entry)).get(LIB) : besideTop);
  const children = await found.entry.children();
  const own = children.get(LIB);
  if (!shared.has(MARKER) || (own && own.kind !== 'folder')) return found;
  const modules = [...shared].filter(([name, entry]) => entry.kind === 'file' && MODULE.test(name));
  const lib = folderHolding(new Map([...modules, ...(await childrenOf(own))]));
  return { ...found, entry: folderHolding(new Map([...children, [LIB, lib]])) };
}

const childrenOf = async (entry: Entry | undefined): Promise<Map<string, Entry>> =>
  entry?.kind === 'folder' ? entry.children() : new Map();
