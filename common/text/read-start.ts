import { constants, createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { FileData } from './file-data.ts';

export async function readHead(data: FileData, bytes: number): Promise<Buffer> {
  if (typeof data !== 'string') return data.subarray(0, bytes);
  // A confined program may have left a link to one of our files, or a pipe that never ends.
  const file = await open(data, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(bytes), 0, bytes, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** The start of a message that a program wrote; empty if it wrote none. */
export function readStart(data: FileData): Promise<string> {
  return readHead(data, 4096).then(
    (head) => head.toString().trim(),
    () => '',
  );
}

/** The whole lines among the last bytes that a program printed. */
export async function readEnd(path: string, bytes: number): Promise<string> {
  const start = Math.max(0, (await stat(path)).size - bytes);
  const end = await text(createReadStream(path, { start }));
  return (start > 0 ? end.replace(/^[^\n]*/, '') : end).trim();
}
