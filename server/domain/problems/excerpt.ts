import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { notTextReason } from '../../../common/text/file-kind.ts';
import { readHead } from '../../../common/text/read-start.ts';
import type { App } from '../../base/app.ts';

export interface Excerpt {
  text: string;
  whole: boolean;
  size: number;
}

/** The start of a stored text, cut at a line end where there is one. Null if the file is lost. */
export async function excerptOf({ blobs }: App, { hash, size }: BlobRef, mostBytes: number): Promise<Excerpt | null> {
  const head = await readHead(blobs.pathOf(hash), Math.min(size, mostBytes)).catch(() => null);
  return head && cut(head, size, mostBytes);
}

export const excerptOfText = (text: string, mostBytes: number): Excerpt =>
  cut(Buffer.from(text).subarray(0, mostBytes), Buffer.byteLength(text), mostBytes);

function cut(head: Buffer, size: number, mostBytes: number): Excerpt {
  if (notTextReason(head)) return { text: '(This file is not text.)', whole: false, size };
  const whole = size <= mostBytes;
  const end = whole ? head.length : head.lastIndexOf('\n') + 1 || head.length;
  return { text: head.toString('utf8', 0, end), whole, size };
}
