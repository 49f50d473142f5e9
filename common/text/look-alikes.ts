// What keyboards, word processors and web pages put in the place of ordinary characters, told by Unicode's properties.

import type { LOOK_ALIKE_NAMES } from '../words/verdict-phrases.ts';

export interface LookAlike {
  character: string;
  kind: keyof typeof LOOK_ALIKE_NAMES;
  plain: string;
}

const DIGIT = /\p{Nd}/u;

/** Unicode encodes each script's digits in a row from 0 to 9, and some rows follow each other with no gap. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let first = code;
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--;
  return `${(code - first) % 10}`;
}

/** The first that matches decides. The characters that are spelled out have no property to tell them by. */
const KINDS: [pattern: RegExp, kind: LookAlike['kind'], plain: string | typeof digitValue][] = [
  [/\ufeff/u, 'byte-order-mark', ''],
  [/[\p{Cf}\p{Default_Ignorable_Code_Point}]/u, 'invisible', ''],
  [/[\u00a0\u202f]/u, 'no-break-space', ' '],
  [/\p{Zs}/u, 'space', ' '],
  [/\p{White_Space}/u, 'line-separator', '\n'],
  [/\p{Dash}/u, 'dash', '-'],
  [DIGIT, 'digit', digitValue],
  [/\u066b/u, 'decimal-separator', '.'],
  [/[‘’]/u, 'quote', "'"],
  [/[“”]/u, 'quote', '"'],
];

/** One class of characters is twice as quick to search for as a list of alternatives. */
const CANDIDATES = new RegExp(
  `[[\\p{Changes_When_NFKC_Casefolded}${KINDS.map(([{ source }]) => source).join('')}]--\\p{ASCII}]`,
  'gv',
);

function classify(character: string): LookAlike | null {
  const [, kind, plain = ''] = KINDS.find(([pattern]) => pattern.test(character)) ?? [];
  if (kind) return { character, kind, plain: typeof plain === 'string' ? plain : plain(character) };
  const compatible = character.normalize('NFKC');
  // Powers and fractions stay, as 2⁵ is not 25.
  if (compatible === character.normalize('NFC') || /\p{No}/u.test(character)) return null;
  return { character, kind: 'variant', plain: withoutLookAlikes(compatible) };
}

/** Unicode has some ten thousand candidates, which bounds this cache. */
const classified = new Map<string, LookAlike | null>();

/** The text with each look-alike replaced, by its plain character unless `replacement` says otherwise. */
export function withoutLookAlikes(text: string, replacement = ({ plain }: LookAlike): string => plain): string {
  return text.replace(CANDIDATES, (character) => {
    let lookAlike = classified.get(character);
    if (lookAlike === undefined) {
      lookAlike = classify(character);
      classified.set(character, lookAlike);
    }
    return lookAlike ? replacement(lookAlike) : character;
  });
}
