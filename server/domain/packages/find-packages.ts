import { posix } from 'node:path';
import { BUILD_AT_HOME, CARGO_FILE } from '../../../common/programs/binaries.ts';
import { pace } from '../../../common/text/pace.ts';
import { tooLarge } from '../../base/refusal.ts';
import { type FileEntry, type FolderEntry, notAPackage, tooManyFiles } from './entries.ts';
import { hackerCupFolder, hackerCupProblems } from './layouts/hacker-cup.ts';

/** Each layout's own file, by which its packages are known. */
const MARKERS = ['problem.yaml', 'problem.xml', 'problem.json', 'task.yaml', 'task.yaml.orig'];
const MAX_PACKAGES = 100;

export const isTcframe = (names: { has(name: string): boolean }): boolean =>
  names.has('spec.cpp') && names.has('config.json');

/** An entry with the folder that really holds it, which is where `..` leads. What was given has none. */
export interface Place {
  entry: FileEntry | FolderEntry;
  parent: Place | null;
}

export interface FoundPackage extends Place {
  /** The path of the package's folder within the upload. */
  path: string;
  entry: FolderEntry;
}

/** Looks inside the folders that packing wraps around a package, and a contest around its problems. */
export async function findPackages(top: FolderEntry, mostFolders: number): Promise<[FoundPackage, ...FoundPackage[]]> {
  const found: FoundPackage[] = [];
  const places: FoundPackage[] = [{ entry: top, parent: null, path: '' }];
  let hasCargoProject = false;
  // An array's iterator visits what is added meanwhile.
  for (const place of places) {
    await pace();
    if (places.length > mostFolders) throw tooManyFiles(mostFolders);
    const children = await place.entry.children();
    if (MARKERS.some((marker) => children.has(marker)) || isTcframe(children)) {
      found.push(place);
      continue;
    }
    hasCargoProject ||= children.has(CARGO_FILE);
    for (const stem of hackerCupProblems(children).slice(0, MAX_PACKAGES + 1))
      found.push({ entry: hackerCupFolder(children, stem), parent: place.parent, path: posix.join(place.path, stem) });
    for (const [name, entry] of children)
      if (entry.kind === 'folder') places.push({ entry, parent: place, path: posix.join(place.path, name) });
  }
  if (found.length > MAX_PACKAGES)
    throw tooLarge(`There are more packages here than the limit of ${MAX_PACKAGES}. Give fewer at a time.`);
  const [first, ...others] = found.sort((a, b) => (a.path < b.path ? -1 : 1));
  if (first) return [first, ...others];
  if (hasCargoProject)
    throw notAPackage(
      `This is a Cargo project, and no problem. Make a new problem, with this as its checker. ${BUILD_AT_HOME}`,
    );
  throw notAPackage(
    'There is no problem.yaml here, nor a problem.xml, problem.json or task.yaml, nor tcframe’s or Hacker Cup’s files. Give the folder of a problem package, or a zip of that folder.',
  );
}
