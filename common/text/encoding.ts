import { CTRL_Z, isWhitespace, LF, SPACE } from './bytes.ts';

/** How a file's characters are laid out. Whether single bytes are UTF-8 or Windows-1252 takes the whole file to tell. */
export interface Encoding {
  unitBytes: 1 | 2 | 4;
  bigEndian: boolean;
}

const SINGLE_BYTES: Encoding = { unitBytes: 1, bigEndian: false };

// UTF-32 goes first, because its little-endian mark begins with that of UTF-16.
const WIDE_ENCODINGS: Encoding[] = [
  { unitBytes: 4, bigEndian: false },
  { unitBytes: 4, bigEndian: true },
  { unitBytes: 2, bigEndian: false },
  { unitBytes: 2, bigEndian: true },
];

const BYTE_ORDER_MARK = 0xfeff;
const ESCAPE = 0x1b;
export const LAST_CODE_POINT = 0x10ffff;

export function unitAt(bytes: Buffer, at: number, { unitBytes, bigEndian }: Encoding): number {
  return bigEndian ? bytes.readUIntBE(at, unitBytes) : bytes.readUIntLE(at, unitBytes);
}

/** A control character that no program prints as text. Escape is spared for the sake of colour codes. */
export function isControl(unit: number): boolean {
  return unit < SPACE && !isWhitespace(unit) && unit !== CTRL_Z && unit !== ESCAPE;
}

/** The length in bytes of the byte-order marks at the start. Converting a marked file can leave two. */
export function marksLength(head: Buffer, encoding: Encoding): number {
  let at = 0;
  if (encoding.unitBytes === 1) {
    while (head[at] === 0xef && head[at + 1] === 0xbb && head[at + 2] === 0xbf) at += 3;
  } else {
    while (at + encoding.unitBytes <= head.length && unitAt(head, at, encoding) === BYTE_ORDER_MARK) {
      at += encoding.unitBytes;
    }
  }
  return at;
}

export function detectEncoding(head: Buffer): Encoding {
  return WIDE_ENCODINGS.find((encoding) => marksLength(head, encoding) > 0) ?? guessUnmarked(head);
}

/** Without a mark, wide text gives itself away by the zero bytes that pad its ASCII characters. */
function guessUnmarked(head: Buffer): Encoding {
  if (!head.includes(0)) return SINGLE_BYTES;
  // ASCII with stray NULs also reads as UTF-16, mostly Chinese, so it needs far better evidence.
  const couldBeAscii = head.every((byte) => byte === 0 || (byte < 0x80 && !isControl(byte)));
  const leastShare = couldBeAscii ? 1 / 2 : 1 / 64;
  const [best] = WIDE_ENCODINGS.map((encoding) => ({ encoding, ...countAscii(head, encoding) }))
    .filter(({ share }) => share > leastShare)
    .sort((one, other) => other.lineFeeds - one.lineFeeds || other.share - one.share);
  return best?.encoding ?? SINGLE_BYTES;
}

/** The share of units that are ASCII characters, which is 0 if any unit cannot be text, and how many are LF. */
function countAscii(head: Buffer, encoding: Encoding): { share: number; lineFeeds: number } {
  let ascii = 0;
  let lineFeeds = 0;
  for (let at = 0; at + encoding.unitBytes <= head.length; at += encoding.unitBytes) {
    const unit = unitAt(head, at, encoding);
    if (isControl(unit) || unit > LAST_CODE_POINT) return { share: 0, lineFeeds: 0 };
    if (unit < 0x80) ascii++;
    if (unit === LF) lineFeeds++;
  }
  return { share: (ascii * encoding.unitBytes) / head.length, lineFeeds };
}
