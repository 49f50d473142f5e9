import { isAscii } from 'node:buffer';
import type { Chunks } from '../text/text-file.ts';
import type { LOOK_ALIKE_NAMES } from '../words/verdict-phrases.ts';

export interface LookAlike {
  character: string;
  kind: keyof typeof LOOK_ALIKE_NAMES;
  plain: string;
}

/** What word processors, web pages and number formatters put in the place of ASCII. */
const KINDS: [characters: string, kind: LookAlike['kind'], plain: string][] = [
  ['\u00a0\u202f', 'no-break-space', ' '],
  ['\u2002\u2003\u2007\u2009\u3000', 'space', ' '],
  ['\u0085\u2028\u2029', 'line-separator', '\n'],
  ['\u200b\u200e\u200f\u2060\u00ad', 'invisible', ''],
  ['\ufeff', 'byte-order-mark', ''],
  ['\u2212\u2010\u2011\u2013', 'dash', '-'],
  ['\u2018\u2019', 'quote', "'"],
  ['\u201c\u201d', 'quote', '"'],
];

/** Keyed by UTF-8 bytes read as Latin-1, which lets a regular expression work on any bytes without loss. */
const BY_BYTES = new Map<string, LookAlike>(
  KINDS.flatMap(([characters, kind, plain]) =>
    [...characters].map((character): [string, LookAlike] => [
      Buffer.from(character).toString('latin1'),
      { character, kind, plain },
    ]),
  ),
);

const ANY_LOOK_ALIKE = new RegExp([...BY_BYTES.keys()].join('|'), 'g');

/** The text with each look-alike reported to `found` and made plain. */
export async function* withoutLookAlikes(text: Chunks, found: (lookAlike: LookAlike) => void): Chunks {
  const toPlain = (bytes: string): string => {
    const lookAlike = BY_BYTES.get(bytes) as LookAlike;
    found(lookAlike);
    return lookAlike.plain;
  };
  for await (const chunk of text) {
    if (isAscii(chunk)) yield chunk;
    else yield chunk.subarray(0, chunk.write(chunk.toString('latin1').replace(ANY_LOOK_ALIKE, toPlain), 'latin1'));
  }
}
