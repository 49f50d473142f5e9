// biome-ignore-all lint/suspicious/noControlCharactersInRegex: file signatures are made of control bytes
import type { Text } from '../words/say.ts';
import { NOT_TEXT } from '../words/verdict-phrases.ts';
import { detectEncoding, isControl, marksLength } from './encoding.ts';

/** How much of a file's start is needed to tell its kind and encoding. */
export const HEAD_BYTES = 4096;

type Kind = keyof typeof NOT_TEXT;
type Signature = [start: RegExp, kind: Kind];

/** Formats that may be printable throughout, so each signature is long enough to stand alone. */
const PRINTABLE_FORMATS: Signature[] = [
  [/^\{\\rtf\d/, 'rtf'],
  [/^%PDF-\d\.\d\s*(%|\d+ \d+ obj|$)/, 'pdf'],
];

/** Tried only on files with control bytes, because text too can begin `MZ` or `BM`. The first match wins. */
const BINARY_FORMATS: Signature[] = [
  [/^PK\x03\x04.*word\//s, 'word'],
  [/^PK\x03\x04.*(\[Content_Types\]\.xml|opendocument)/s, 'office'],
  [/^\xd0\xcf\x11\xe0/, 'old-office'],
  [/^%PDF-/, 'pdf'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP)/s, 'image'],
  [/^.{4}ftyp(hei[cx]|mif1|avif)/s, 'image'],
  [/^(\x7fELF|MZ.*\0\0|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe|\0asm)/s, 'program'],
  [
    /^(PK\x03\x04|PK\x05\x06|\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ])/s,
    'archive',
  ],
];

/** Why a file that begins with `head` is not text, worded to follow "x.out is "; null if it is text. */
export function notTextReason(head: Buffer): Text | null {
  const kind = notTextKind(head);
  return kind && NOT_TEXT[kind];
}

export function notTextKind(head: Buffer): Kind | null {
  const encoding = detectEncoding(head);
  const body = head.subarray(marksLength(head, encoding), HEAD_BYTES);
  let controls = 0;
  for (let at = 0; at < body.length; at++) if (isControl(body[at] as number)) controls += 1;
  const start = body.toString('latin1');
  const formats = controls > 0 ? [...PRINTABLE_FORMATS, ...BINARY_FORMATS] : PRINTABLE_FORMATS;
  const format = formats.find(([signature]) => signature.test(start));
  if (format) return format[1];
  if (encoding.unitBytes > 1) return null;
  // Random bytes are one-tenth controls. A few strays, such as the NUL that ends a C string, leave text as text.
  return controls >= 4 && controls > body.length / 16 ? 'binary' : null;
}
