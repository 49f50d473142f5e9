import { constants } from 'node:fs';
import { open } from 'node:fs/promises';

export async function readHead(path: string, bytes: number): Promise<Buffer> {
  // A confined program may have left a link to one of our files, or a pipe that never ends.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(bytes), 0, bytes, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** The start of a message that a program wrote; empty if it wrote none. */
export function readStart(path: string): Promise<string> {
  return readHead(path, 4096).then(
    (head) => head.toString().trim(),
    () => '',
  );
}
