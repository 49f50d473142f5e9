import type { DiskBlobs } from '../../../common/blobs/disk-blobs.ts';
import type { Limits } from '../../base/settings.ts';
import { Staging } from '../../base/uploads/staging.ts';
import type { ProblemContent } from '../problems/model.ts';
import { fileOnDisk, folderOnDisk } from './disk-entries.ts';
import { type FolderEntry, folderOf } from './entries.ts';
import { listFiles } from './list-files.ts';
import { openPackage } from './open-package.ts';
import { PackageFiles } from './package-files.ts';
import { readPrograms } from './read-programs.ts';
import { readStatement } from './read-statement.ts';
import { readTestSet } from './read-test-set.ts';
import { standInUuid } from './stand-in-uuid.ts';
import { noteUnusedFiles } from './unused-files.ts';

export function readPackageFolder(folder: string, blobs: DiskBlobs, limits: Limits): Promise<ProblemContent> {
  return readPackage(folderOnDisk(folder, limits.packageFiles), blobs, limits);
}

export async function readPackageZip(zipPath: string, blobs: DiskBlobs, limits: Limits): Promise<ProblemContent> {
  const { withZipFolder } = await import('./zip-entries.ts');
  return withZipFolder(zipPath, limits.packageFiles, (folder) => readPackage(folder, blobs, limits));
}

/** For a folder uploaded from a browser. `name` is a file's path in that folder, and `path` is where it lies now. */
export async function readPackageFiles(
  files: { name: string; path: string; size: number }[],
  blobs: DiskBlobs,
  limits: Limits,
): Promise<ProblemContent> {
  const folder = await folderOf(files.map(({ name, path, size }) => [name, fileOnDisk(path, size)]));
  return readPackage(folder, blobs, limits);
}

/** The package's files reach `blobs` only when all of it has been read without a refusal. */
function readPackage(folder: FolderEntry, blobs: DiskBlobs, limits: Limits): Promise<ProblemContent> {
  return Staging.during(blobs, async (staging) => {
    const files = new PackageFiles(await listFiles(folder, limits), staging);
    const open = await openPackage(files);
    const { title, statement } = await readStatement(open);
    const programs = await readPrograms(open);
    const { comparison, groups, testCases } = await readTestSet(open, programs, limits.inputBytes);
    const objective = open.settings.objective ?? (open.problem.isMinimised ? 'min' : null);
    if (objective && programs.checkers.length === 0 && !comparison.measure)
      files.notes.add(`"objective: ${objective}" means nothing until there is a checker to give values.`);
    noteUnusedFiles(files);
    await files.storeTaken();

    const { uuid, ...withoutUuid } = open.problem.metadata;
    const metadata = uuid === standInUuid(title, statement) ? withoutUuid : open.problem.metadata;
    return {
      title,
      example: open.settings.example,
      statement,
      origin: { metadata, notes: [...files.notes] },
      rules: { ...programs, comparison, groups, objective, solverOverrules: false },
      testCases,
    };
  });
}
