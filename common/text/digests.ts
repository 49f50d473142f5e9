import { createHash } from 'node:crypto';
import { isWhitespace, LF, SPACE } from './bytes.ts';
import { readText } from './clean-text.ts';
import type { FileData } from './file-data.ts';
import { withTextFile } from './text-file.ts';

/** Longer runs of blanks or of line ends count as this long. */
const MAX_GAP_LENGTH = 1024;
const DIGEST_BYTES = 12;

/**
 * `cleanHash` is the hash that the file would have as a stored input. `textDigest` also passes over blanks at the end of
 * a line or of the file, and differs for each `subject`.
 */
export function digestsOf(data: FileData, subject: string): Promise<{ cleanHash: string; textDigest: string }> {
  return withTextFile(data, async (file) => {
    const clean = createHash('sha256');
    const trimmed = createHash('sha256').update(subject);
    let lineEnds = 0;
    let blanks = 0;
    for await (const chunk of readText(file, 0)) {
      clean.update(chunk);
      const kept = Buffer.allocUnsafe(chunk.length + 2 * MAX_GAP_LENGTH);
      let length = 0;
      for (let at = 0; at < chunk.length; at++) {
        const byte = chunk[at] as number;
        if (byte === LF) {
          lineEnds = Math.min(lineEnds + 1, MAX_GAP_LENGTH);
          blanks = 0;
        } else if (isWhitespace(byte)) {
          blanks = Math.min(blanks + 1, MAX_GAP_LENGTH);
        } else {
          for (; lineEnds > 0; lineEnds--) kept[length++] = LF;
          for (; blanks > 0; blanks--) kept[length++] = SPACE;
          kept[length++] = byte;
        }
      }
      trimmed.update(kept.subarray(0, length));
    }
    return { cleanHash: clean.digest('hex'), textDigest: trimmed.digest().toString('base64', 0, DIGEST_BYTES) };
  });
}
