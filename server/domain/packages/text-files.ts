import { buffer } from 'node:stream/consumers';
import { formatBytes } from '../../../common/format-bytes.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { tooLarge } from '../../base/refusal.ts';

/** The bound on every text that is held in memory. */
const MOST_TEXT_BYTES = 2 ** 20;

export function requireSmall(path: string, size: number): void {
  if (size <= MOST_TEXT_BYTES) return;
  const limit = formatBytes(MOST_TEXT_BYTES);
  throw tooLarge(`${path} is larger than the limit of ${limit} for settings and statements. Shorten it.`);
}

export async function decodedText(pathOnDisk: string): Promise<string> {
  return (await buffer(cleanText(pathOnDisk, new Set()))).toString();
}
