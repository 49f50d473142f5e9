import { posix } from 'node:path';
import { formatBytes } from '../../../common/format-bytes.ts';
import { Refusal, tooLarge } from '../../base/refusal.ts';
import type { ReceivedFile } from '../../base/uploads/upload.ts';
import type { Contest } from '../contests/contests.ts';
import type { GatheredOutput } from './gather-outputs.ts';

export const LARGEST_SOURCE_BYTES = 2 ** 20;

/** The program that came with an upload, where the contest asks for it. It is stored as it is, and never run. */
export function sourceAmong(files: ReceivedFile[], contest: Contest, outputs: GatheredOutput[]): ReceivedFile | null {
  if (!contest.sourceRequired) return null;
  const source = files.find(({ field }) => field === 'source');
  if (source && source.size > LARGEST_SOURCE_BYTES) {
    throw tooLarge(
      `${source.name} is larger than the limit of ${formatBytes(LARGEST_SOURCE_BYTES)} for a source file.`,
    );
  }
  if (source?.size) return { ...source, name: posix.basename(source.name.replaceAll('\\', '/')) };
  if (outputs.every(({ testCase }) => testCase.kind === 'sample')) return null;
  throw new Refusal(
    400,
    'source-required',
    'This contest asks for your program too. Send its source, or a zip of it, as "source".',
  );
}
