// How values read in English, for staff and the command line. Templates see these as `format`, with the quantities that
// follow the page's language in the place of those here.

import type { DifferenceRow } from './compare/comparison.ts';
import * as said from './words/quantities.ts';
import type { Text } from './words/say.ts';

export { duration } from './duration.ts';
export { formatBytes as bytes } from './format-bytes.ts';
export { shownUsername, usernameOrTeam } from './team-usernames.ts';

const inEnglish =
  <Given extends unknown[]>(word: (...given: Given) => Text) =>
  (...given: Given): string =>
    `${word(...given)}`;

export const time = inEnglish(said.time);
export const number = inEnglish(said.number);
export const score = inEnglish(said.score);
export const value = inEnglish(said.value);
export const points = inEnglish(said.points);
export const adjustment = inEnglish(said.adjustment);
export const verdict = inEnglish(said.verdict);
export const length = inEnglish(said.length);
export const percent = inEnglish(said.percent);

export function count(howMany: number, one: string, many = `${one}s`): string {
  return `${number(howMany)} ${howMany === 1 ? one : many}`;
}

/** Spaces, tabs and characters that print as nothing, as marks that can be seen. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Z}]/gu, (character) => {
    if (character === ' ') return '·';
    if (character === '\t') return '→';
    return `⟨U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`;
  });
}

/** The current page's query with some values changed. */
export function queryWith(query: Record<string, unknown>, changes: Record<string, string | number>): string {
  const entries = Object.entries({ ...query, ...changes }).map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams(entries.filter(([, value]) => value !== '') as [string, string][])}`;
}

/** Whether a difference leaves out lines between two of its rows. */
export function skipsLines(before: DifferenceRow | undefined, row: DifferenceRow): boolean {
  return (['output', 'answer'] as const).some(
    (side) => before?.[side] && row[side] && row[side].number > before[side].number + 1,
  );
}

/** One side of a difference's row, made visible and cut into what comes before, in and after the part that differs. */
export function differingPart(row: DifferenceRow, isOutput: boolean): string[] {
  const own = [...((isOutput ? row.output : row.answer)?.text ?? '')];
  const other = [...((isOutput ? row.answer : row.output)?.text ?? '')];
  const shortest = Math.min(own.length, other.length);
  let start = row.same ? own.length : 0;
  let end = 0;
  while (start < shortest && own[start] === other[start]) start++;
  while (end < shortest - start && own.at(-1 - end) === other.at(-1 - end)) end++;
  const parts = [own.slice(0, start), own.slice(start, own.length - end), own.slice(own.length - end)];
  return parts.map((part) => visible(part.join('')));
}
