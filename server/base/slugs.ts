// Makes the short names of contests and problems, for those who give none.

import { asciiWordsOr } from './ascii-words.ts';

const MAX_SLUG_LENGTH = 36;

type IsTaken = (slug: string) => unknown;

/** The stem and the ending, with a number if that is taken. The stem is cut so that the rest fits. */
export function freeSlug(stem: string, isTaken: IsTaken, ending = ''): string {
  for (let number = 1; ; number++) {
    const tail = number === 1 ? ending : `${ending}-${number}`;
    const slug = stem.slice(0, MAX_SLUG_LENGTH - tail.length).replace(/-$/, '') + tail;
    if (!isTaken(slug)) return slug;
  }
}

/** A free short name for any name. `standIn`, such as "contest", is used where the name cannot be spelled in a to z. */
export const slugFromName = (name: string, standIn: string, isTaken: IsTaken): string =>
  freeSlug(asciiWordsOr(standIn, name).join('-'), isTaken);

/** A short name that spells all of a plain name is kept even if it is taken, so that making the same thing twice is refused. */
export function slugUnlessRepeated(name: string, standIn: string, isTaken: IsTaken): string {
  const whole = name.trim().toLowerCase().replace(/ +/g, '-');
  return /^[a-z0-9][a-z0-9-]*$/.test(whole) && whole === slugFromName(name, standIn, () => false)
    ? whole
    : slugFromName(name, standIn, isTaken);
}
