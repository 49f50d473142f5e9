import { scriptOf } from '../../base/language-codes.ts';

export type Direction = 'ltr' | 'rtl';

/** JavaScript's patterns do not know Unicode's Bidi_Class, so these are the living right-to-left scripts. */
const SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg'];
const RIGHT_TO_LEFT_WORD = new RegExp(SCRIPTS.map((script) => `\\p{Script=${script}}`).join('|'), 'u');
const NOT_PROSE = /<(math|code|pre)\b.*?<\/\1>|<[^>]*>|&#?\w+;/gs;
const WORD = /\p{L}[\p{L}\p{M}]*/gu;

/**
 * The direction of at least half of the words in rendered HTML, formulas and code aside. A browser's `dir="auto"` goes
 * by the first letter alone, which may be a formula's.
 */
export function directionOf(html: string): Direction {
  let words = 0;
  let rightToLeft = 0;
  for (const [word] of html.replace(NOT_PROSE, ' ').matchAll(WORD)) {
    words += 1;
    if (RIGHT_TO_LEFT_WORD.test(word)) rightToLeft += 1;
  }
  return rightToLeft > 0 && 2 * rightToLeft >= words ? 'rtl' : 'ltr';
}

export const isWrittenRightToLeft = (language: string): boolean => SCRIPTS.includes(scriptOf(language) ?? '');

/** Marks HTML with its own direction, as the page around it may have either. */
export const withDirection = (html: string, direction = directionOf(html)): string =>
  `<div dir="${direction}">${html}</div>`;
