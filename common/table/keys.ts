// Keys that decide when two ids, labels or headers are the same.

import { foldLetters, isAsciiText, normalised } from '../text/letters.ts';
import { type LookAlike, withoutLookAlikes } from '../text/look-alikes.ts';

const blankMadePlain = ({ character, plain }: LookAlike): string => (plain.trim() ? character : plain);

/** A key that is equal for texts that look alike: normal form, kinds of space and invisible characters do not count. */
export const strictKey = (text: string): string =>
  isAsciiText(text) ? text : normalised(withoutLookAlikes(text, blankMadePlain), 'NFC').trim();

/** Like `strictKey`, but letter case and look-alike characters do not count either. */
export const lenientKey = (text: string): string =>
  (isAsciiText(text) ? text : foldLetters(withoutLookAlikes(text)).trim()).toLowerCase();

export type IdKey = string | number;

/** A key that is equal for 7, 007, 7.0 and R's 7e+00. Longer numbers would lose digits, and 0e12 is hexadecimal, so those stay text. */
export function idKey(id: string, separator: string): IdKey {
  if (/^\d{1,15}$/.test(id)) return Number(id);
  const text = strictKey(id);
  if (!/^[+-]?\d+([.,]\d+)?(e\+\d+)?$/i.test(text)) return text;
  const mayBeThousands = separator !== ';' && text.at(-4) === ',';
  const number = mayBeThousands ? Number.NaN : Number(text.replace(',', '.'));
  return Number.isSafeInteger(number) ? number : text;
}
