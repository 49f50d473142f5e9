import { posix } from 'node:path';
import type { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import { type FileData, streamOf } from '../../../common/text/file-data.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import type { Limits } from '../../base/settings.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { ProblemContent } from '../problems/model.ts';
import { folderOnDisk } from './disk-entries.ts';
import { type FolderEntry, folderOf, notAPackage } from './entries.ts';
import { type FoundPackage, findPackages, isTcframe } from './find-packages.ts';
import { unzipInPlace } from './inner-zip.ts';
import type { Reader } from './layouts/description.ts';
import { fromDescription } from './layouts/from-description.ts';
import { hackerCupProblems, readHackerCup } from './layouts/hacker-cup.ts';
import { readTcframe, TCFRAME_ZIP } from './layouts/tcframe.ts';
import { listFiles, type Used } from './list-files.ts';
import { PackageFiles } from './package-files.ts';
import { readIcpc } from './read-icpc.ts';
import { sharedLibOnDisk, withSharedLib } from './shared-lib.ts';
import { noteUnusedFiles } from './unused-files.ts';

export interface ReadPackage {
  content: ProblemContent;
  /** The notes that would change a score. */
  doubts: string[];
  /** The doubts that may be the author's mistakes: keys, values and lines that mean nothing to the reader. */
  notUnderstood: string[];
}

/** A zip, or the files of a folder that a browser uploaded. */
export type Given = FileData | { name: string; data: FileData; size: number }[];

async function withFolder<Result>(
  given: Given,
  limits: Limits,
  use: (top: FolderEntry) => Promise<Result>,
): Promise<Result> {
  if (!Array.isArray(given)) return (await import('./zip-entries.ts')).withZipFolder(given, limits.packageFiles, use);
  return use(
    await folderOf(given.map(({ name, data, size }) => [name, { kind: 'file', size, open: () => streamOf(data) }])),
  );
}

/** The one package in a folder or a zip on this machine. */
export function readLonePackage(
  path: string,
  kind: 'folder' | 'zip',
  blobs: DiskBlobs,
  limits: Limits,
): Promise<ReadPackage> {
  const read = async (top: FolderEntry): Promise<ReadPackage> => {
    const found = await findPackages(top, limits.packageFiles);
    if (found.length === 1) {
      const beside = kind === 'folder' ? await sharedLibOnDisk(path, limits.packageFiles) : undefined;
      return readPackage(await withSharedLib(found[0], beside), blobs, limits, { bytes: 0, files: 0 });
    }
    throw notAPackage(`There are several packages here: ${someOf(found.map((one) => one.path))}. Give one at a time.`);
  };
  return kind === 'zip' ? withFolder(path, limits, read) : read(folderOnDisk(path, limits.packageFiles));
}

export const readPackageFolder = async (folder: string, blobs: DiskBlobs, limits: Limits): Promise<ProblemContent> =>
  (await readLonePackage(folder, 'folder', blobs, limits)).content;

/** Reads each package, and names it after its folder. The limits apply to all of them together. */
export function readPackages(
  given: Given,
  blobs: DiskBlobs,
  limits: Limits,
): Promise<[name: string, ReadPackage | Refusal][]> {
  return withFolder(given, limits, async (top) => {
    const read = [] as [string, ReadPackage | Refusal][];
    const used = { bytes: 0, files: 0 };
    for (const found of await findPackages(top, limits.packageFiles)) {
      const outcome = await readPackage(await withSharedLib(found), blobs, limits, used).catch((error: unknown) =>
        error instanceof Refusal ? error : Promise.reject(error),
      );
      read.push([posix.basename(found.path), outcome]);
    }
    return read;
  });
}

async function readerFor(files: PackageFiles): Promise<Reader> {
  if (files.has('problem.xml')) return (await import('./layouts/polygon.ts')).readPolygon;
  if (files.has('problem.json')) return (await import('./layouts/tps.ts')).readTps;
  if (files.below('managers').length > 0) return (await import('./layouts/terry.ts')).readTerry;
  if (files.has('task.yaml') || files.has('task.yaml.orig')) return (await import('./layouts/italian.ts')).readItalian;
  if (isTcframe(files)) return readTcframe;
  if (hackerCupProblems(new Set(files.paths)).length > 0) return readHackerCup;
  throw invalid(
    'Its problem.yaml, problem.xml, problem.json or task.yaml is a folder or a broken link. Make it a file of settings.',
  );
}

/** The package's files reach `blobs` only when all of it has been read without a refusal. */
function readPackage(found: FoundPackage, blobs: DiskBlobs, limits: Limits, used: Used): Promise<ReadPackage> {
  return Staging.during(blobs, async (staging) => {
    const listed = await listFiles(found, limits, used);
    if (isTcframe(listed.files)) await unzipInPlace(listed.files, TCFRAME_ZIP, staging, limits, used);
    const files = new PackageFiles(listed.files, listed.brokenLinks, staging);
    const { metadata, ...content } = files.has('problem.yaml')
      ? await readIcpc(files, limits)
      : { metadata: {}, ...(await fromDescription(files, await (await readerFor(files))(files), limits)) };
    noteUnusedFiles(files);
    const notUnderstood = files.notUnderstood.sentences();
    for (const sentence of notUnderstood) files.doubt(sentence);
    await files.storeTaken();
    const origin = { metadata, notes: [...files.notes] };
    return { content: { ...content, origin }, doubts: [...files.doubts], notUnderstood };
  });
}
