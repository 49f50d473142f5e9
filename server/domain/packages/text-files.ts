import { text } from 'node:stream/consumers';
import { formatBytes } from '../../../common/format-bytes.ts';
import { decode } from '../../../common/text/decode.ts';
import type { FileData } from '../../../common/text/file-data.ts';
import { withTextFile } from '../../../common/text/text-file.ts';
import { tooLarge } from '../../base/refusal.ts';

/** The bound on every text that is held in memory. */
const MAX_TEXT_BYTES = 2 ** 20;

export function requireSmall(path: string, size: number): void {
  if (size <= MAX_TEXT_BYTES) return;
  const limit = formatBytes(MAX_TEXT_BYTES);
  throw tooLarge(`${path} is larger than the limit of ${limit} for settings and statements. Shorten it.`);
}

/** Decodes as for contestants' outputs. Line ends stay as they are, so an exported text comes back the same. */
export function decodedText(data: FileData): Promise<string> {
  return withTextFile(data, (file) => text(decode(file, file.start, file.end)));
}
