import { isAscii } from 'node:buffer';
import type { Chunks } from '../text/text-file.ts';

export interface LookAlike {
  character: string;
  name: string;
  plain: string;
}

/** What word processors, web pages and number formatters put in the place of ASCII. */
const KINDS: [characters: string, name: string, plain: string][] = [
  ['\u00a0\u202f', 'a no-break space', ' '],
  ['\u2002\u2003\u2007\u2009\u3000', 'a typographic space', ' '],
  ['\u0085\u2028\u2029', 'a Unicode line separator', '\n'],
  ['\u200b\u200e\u200f\u2060\u00ad', 'an invisible character', ''],
  ['\ufeff', 'a byte-order mark inside the text', ''],
  ['\u2212\u2010\u2011\u2013', 'a typographic minus or dash', '-'],
  ['\u2018\u2019', 'a curly quotation mark', "'"],
  ['\u201c\u201d', 'a curly quotation mark', '"'],
];

/** Keyed by UTF-8 bytes read as Latin-1, which lets a regular expression work on any bytes without loss. */
const BY_BYTES = new Map<string, LookAlike>(
  KINDS.flatMap(([characters, name, plain]) =>
    [...characters].map((character): [string, LookAlike] => [
      Buffer.from(character).toString('latin1'),
      { character, name, plain },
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
