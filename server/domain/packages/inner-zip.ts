import { streamOf } from '../../../common/text/file-data.ts';
import { invalid, Refusal } from '../../base/refusal.ts';
import type { Staging } from '../../base/uploads/staging.ts';
import type { FileEntry } from './entries.ts';
import { listFiles, type PackageLimits, type Used } from './list-files.ts';

/** Makes a zip among a package's files a folder of the same name. What it holds counts towards the package's limits. */
export async function unzipInPlace(
  files: Map<string, FileEntry>,
  path: string,
  staging: Staging,
  limits: PackageLimits,
  used: Used,
): Promise<void> {
  const zip = files.get(path);
  if (!zip) return;
  files.delete(path);
  const { withZipFolder } = await import('./zip-entries.ts');
  await withZipFolder((await staging.add(path, zip.open())).data, limits.packageFiles, async (entry) => {
    for (const [name, file] of (await listFiles({ entry, parent: null, path }, limits, used)).files) {
      const { data, size } = await staging.add(name, file.open());
      files.set(`${path}/${name}`, { kind: 'file', size, open: () => streamOf(data) });
    }
  }).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'not-a-package')) throw error;
    throw invalid(`${path} is not a zip, or is cut short. If Git LFS holds it, fetch it and pack the package again.`);
  });
}
