import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import { appendTo } from '../../../common/maps.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { someOf } from '../../../common/verify/some-of.ts';
import { invalid, tooLarge } from '../../base/refusal.ts';
import { mayBeBinary } from '../problems/input-names.ts';
import type { PackageFiles } from './package-files.ts';

/** Takes the inputs at these paths as plain UTF-8 with LF line ends, and notes what that changed. */
export async function readInputs(
  files: PackageFiles,
  paths: string[],
  limit: number,
  hasOwnName: (path: string) => boolean,
): Promise<Map<string, BlobRef>> {
  const requireFit = (path: string, size: number): void => {
    if (size <= limit) return;
    const remedy = 'Use a smaller one, or raise LINEJUDGE_INPUT_MIB.';
    throw tooLarge(`${path} is larger than the limit of ${formatBytes(limit)} for an input. ${remedy}`);
  };
  for (const path of paths) requireFit(path, files.sizeOf(path));

  const inputs = new Map<string, BlobRef>();
  const cleanedOf = new Map<string, string[]>();
  for (const path of paths) {
    const copy = await files.copyOf(path);
    if (hasOwnName(path) && (await mayBeBinary(copy))) {
      inputs.set(path, files.take(copy));
      continue;
    }
    const kind = notTextReason(copy.head)?.toString().split(';')[0];
    if (kind)
      throw invalid(`${path} is ${kind}. Save the input as plain text, or give it an input_name in linejudge.yaml.`);

    // Most inputs are clean, and finding that out costs less than writing them again.
    const changes = new Set<string>();
    let size = 0;
    for await (const chunk of cleanText(copy.data, changes)) {
      size += chunk.length;
      requireFit(`${path}, as UTF-8 text,`, size);
    }
    const isClean = changes.size === 0 && size === copy.size;
    inputs.set(path, files.take(isClean ? copy : await files.stage(path, cleanText(copy.data, changes))));
    for (const change of changes) appendTo(cleanedOf, change, path);
  }
  for (const [change, changed] of cleanedOf) files.notes.add(`Inputs were cleaned of ${change}: ${someOf(changed)}.`);
  return inputs;
}
