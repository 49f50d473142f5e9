const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const CTRL_Z = 0x1a;
export const SPACE = 0x20;

export const NO_BYTES: Buffer = Buffer.alloc(0);

/** The six bytes that C's `isspace` knows: tab, line feed, vertical tab, form feed, carriage return and space. */
export function isWhitespace(byte: number): boolean {
  return byte <= SPACE && (byte === SPACE || (byte >= TAB && byte <= CR));
}

/** Whether a byte of UTF-8 carries on a character that an earlier byte began. */
export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** Where a stretch ends once its trailing whitespace is gone. */
export function trimmedEnd(bytes: Buffer, start: number, end: number): number {
  let at = end;
  while (at > start && isWhitespace(bytes[at - 1] as number)) at--;
  return at;
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Counts sixteen bytes a step: on short lines that is several times faster than `indexOf` or a byte loop. */
export function countLineFeeds(bytes: Buffer): number {
  const view = viewOf(bytes);
  const length = bytes.length;
  let count = 0;
  let at = 0;
  for (; at + 16 <= length; at += 16) {
    const perByte =
      markLineFeeds(view.getInt32(at, true)) +
      markLineFeeds(view.getInt32(at + 4, true)) +
      markLineFeeds(view.getInt32(at + 8, true)) +
      markLineFeeds(view.getInt32(at + 12, true));
    count += Math.imul(perByte, 0x01010101) >>> 24;
  }
  for (; at < length; at++) if (bytes[at] === LF) count++;
  return count;
}

/** Turns each byte of a word into 1 if it is LF, and into 0 if not. */
function markLineFeeds(word: number): number {
  const others = word ^ 0x0a0a0a0a;
  return (~(((others & 0x7f7f7f7f) + 0x7f7f7f7f) | others) >>> 7) & 0x01010101;
}
