import { decode } from './decode.ts';
import type { FileData } from './file-data.ts';
import { withFinalLineFeed, withLineFeeds } from './line-ends.ts';
import { type Chunks, TextFile } from './text-file.ts';

/** The text from byte `start` of the file on: UTF-8, with an LF after every line. */
export function readText(file: TextFile, start: number, changes?: Set<string>): Chunks {
  if (file.start > 0) changes?.add('a byte-order mark');
  if (file.end < file.size) changes?.add('a Ctrl-Z end-of-file mark');
  const decoded = decode(file, Math.max(start, file.start), file.end, changes);
  return withFinalLineFeed(withLineFeeds(decoded, changes), changes);
}

/** A file as the comparer reads it. By the end, `changes` names everything that had to be changed. */
export async function* cleanText(data: FileData, changes?: Set<string>): AsyncIterable<Buffer> {
  const file = new TextFile(data);
  try {
    // Copied, because a consumer such as a write stream holds on to its chunks.
    for await (const chunk of readText(file, 0, changes)) yield Buffer.from(chunk);
  } finally {
    file.close();
  }
}
