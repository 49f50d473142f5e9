// Letters that Unicode counts as the same: in another normal form, or in another case.

export const isAsciiText = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** As in Unicode's stream-safe format. Sorting a longer run of combining marks would take quadratic time. */
export const MAX_MARKS = 30;

const OVERLONG_RUN = new RegExp(`(\\p{M}{${MAX_MARKS}})`, 'u');

export const normalised = (text: string, form: 'NFC' | 'NFD'): string =>
  text
    .split(OVERLONG_RUN)
    .map((piece) => piece.normalize(form))
    .join('');

/**
 * The same for texts that differ only in normal form or in the case of letters beyond ASCII. `A` and `a` stay apart.
 * Lower case and then upper case brings `ẞ`, `ß` and `SS` together. Turkish `İ` loses its dot, to match `i`.
 */
export const foldLetters = (text: string): string =>
  normalised(text, 'NFD')
    .replace(/(?<=i)\u0307/gi, '')
    .replace(/[^\0-\x7f]+/g, (letters) => letters.toLowerCase().toUpperCase());
