export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const CTRL_Z = 0x1a;
export const SPACE = 0x20;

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

/** Sets the top bit of each zero byte in a 32-bit word, and no other bit. */
export function markZeroBytes(word: number): number {
  return ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | word | 0x7f7f7f7f);
}

/** Counts four bytes at a time: on short lines that is several times faster than `indexOf` or a byte loop. */
export function countLineFeeds(bytes: Buffer): number {
  const view = viewOf(bytes);
  const length = bytes.length;
  let count = 0;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    const marks = markZeroBytes(view.getInt32(at, true) ^ 0x0a0a0a0a);
    count += Math.imul(marks >>> 7, 0x01010101) >>> 24;
  }
  for (; at < length; at++) if (bytes[at] === LF) count++;
  return count;
}
