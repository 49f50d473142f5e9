import { statfsSync } from 'node:fs';
import type { Chunks } from '../../../common/blobs/blobs.ts';
import { say } from '../../../common/words/say.ts';
import { Refusal } from '../refusal.ts';

/** Uploads stop here, so that there is still room to record the verdicts of those already taken. */
const RESERVE_BYTES = 16 * 2 ** 20;
const CHECK_EVERY_BYTES = 256 * 1024;
export const LOW_DISK_BYTES = 2 ** 30;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

export function diskFull(): Refusal {
  return new Refusal(
    507,
    'disk-full',
    say("The judge's disk is full, so nothing was saved. Tell an admin, then send it again."),
  );
}

export function refuseIfNoRoom(folder: string, comingBytes: number): void {
  if (freeBytes(folder) < RESERVE_BYTES + comingBytes) throw diskFull();
}

/** Passes on content of unknown size that is to be written in `folder`, and refuses before it reaches the reserve. */
export async function* whileRoomIn(folder: string, content: Chunks): AsyncIterable<Buffer> {
  let checkedBytes = 0;
  for await (const chunk of content) {
    if (chunk.length > checkedBytes) {
      checkedBytes = Math.max(chunk.length, CHECK_EVERY_BYTES);
      refuseIfNoRoom(folder, checkedBytes);
    }
    checkedBytes -= chunk.length;
    yield chunk;
  }
}
