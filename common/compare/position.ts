import { countLineFeeds, LF } from '../text/bytes.ts';
import type { Chunks } from '../text/text-file.ts';

/** A byte of a stream, or the start of the line that is `linesOn` below it. Finding one takes no counting of lines. */
export interface Place {
  byte: number;
  linesOn: number;
}

/** A line, counted from 1, and a byte offset into its decoded text. */
export interface Position {
  line: number;
  offset: number;
}

export const END_OF_TEXT: Place = { byte: Number.POSITIVE_INFINITY, linesOn: 0 };

export async function locate(text: Chunks, firstLine: number, { byte, linesOn }: Place): Promise<Position> {
  let line = firstLine;
  let offset = 0;
  let left = byte;
  for await (const chunk of text) {
    const passed = chunk.subarray(0, left);
    const lastLineStart = passed.lastIndexOf(LF) + 1;
    line += countLineFeeds(passed);
    offset = (lastLineStart > 0 ? 0 : offset) + passed.length - lastLineStart;
    left -= passed.length;
    if (left === 0) break;
  }
  return linesOn === 0 ? { line, offset } : { line: line + linesOn, offset: 0 };
}
