import type { Random } from './random.ts';

const SYLLABLES = ['bi', 'fe', 'ki', 'lo', 'lu', 'mi', 'ne', 'ri', 'so', 'tu', 'va', 'wi'];
const NAMES = SYLLABLES.flatMap((first) =>
  SYLLABLES.flatMap((second) => SYLLABLES.map((third) => first + second + third)),
);

/** Different names of six small letters, which belong to no language. */
export function inventNames(random: Random, count: number): string[] {
  if (count > NAMES.length) throw new RangeError(`Ask for at most ${NAMES.length} names, not ${count}.`);
  return random.shuffled(NAMES).slice(0, count);
}
