// How values read on a page. Templates see this module as `format`.
import type { DifferenceRow } from './compare/comparison.ts';
import { POINT, shownPoints, type Verdict } from './verdict.ts';

export { formatBytes as bytes } from './format-bytes.ts';

const timeFormats = new Map<string, Intl.DateTimeFormat>();

/** Always with its zone, which is the server's where no contest gives one. */
export function time(at: number, timeZone?: string): string {
  let timeFormat = timeFormats.get(timeZone ?? '');
  if (!timeFormat) {
    const day = { day: 'numeric', month: 'short', year: 'numeric' } as const;
    const clock = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;
    timeFormat = new Intl.DateTimeFormat('en-GB', { ...day, ...clock, timeZone });
    timeFormats.set(timeZone ?? '', timeFormat);
  }
  return timeFormat.format(at);
}

/** h:mm:ss, with as many hours as it takes. */
export function duration(ms: number): string {
  const seconds = Math.floor(Math.abs(ms) / 1000);
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${ms < 0 ? '-' : ''}${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export function number(value: number): string {
  return String(value).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function score(millionths: number): string {
  return number(shownPoints(millionths));
}

/** A whole number keeps every digit. */
export function value(measured: number): string {
  return number(Number.isInteger(measured) ? measured : Number(measured.toPrecision(10)));
}

/** With its sign. */
export function gain(millionths: number): string {
  return `${millionths < 0 ? '−' : '+'}${score(Math.abs(millionths))}`;
}

export function count(howMany: number, one: string, many = `${one}s`): string {
  return `${number(howMany)} ${howMany === 1 ? one : many}`;
}

const VERDICT_LABELS: Record<Verdict | 'pending', string> = {
  accepted: 'Accepted',
  partial: 'Partial',
  'presentation-error': 'Presentation error',
  'wrong-answer': 'Wrong answer',
  'judge-error': 'Judge error',
  pending: 'Pending',
};

/** Where there is always a better output, one that is accepted is only valid. */
export function verdict(name: Verdict | 'pending' | null, isOpenEnded = false): string {
  if (isOpenEnded && (name === 'accepted' || name === 'wrong-answer')) return name === 'accepted' ? 'Valid' : 'Invalid';
  return VERDICT_LABELS[name ?? 'pending'];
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

export function points(millionths: number): string {
  return count(shownPoints(millionths), 'point');
}

/** With its sign. One of the two is 0. */
export function adjustment({ score: gained, penalty }: { score: number; penalty: number }): string {
  const amount = penalty ? count(Math.abs(penalty), 'penalty minute') : points(Math.abs(gained));
  return `${gained + penalty > 0 ? '+' : '−'}${amount}`;
}

/** One side of a difference's row, made visible and cut into what comes before, in and after the part that differs. */
export function differingPart(row: DifferenceRow, isOutput: boolean): string[] {
  const own = [...((isOutput ? row.output : row.answer)?.text ?? '')];
  const other = [...((isOutput ? row.answer : row.output)?.text ?? '')];
  const shortest = Math.min(own.length, other.length);
  let [start, end] = [row.same ? own.length : 0, 0];
  while (start < shortest && own[start] === other[start]) start++;
  while (end < shortest - start && own.at(-1 - end) === other.at(-1 - end)) end++;
  const parts = [own.slice(0, start), own.slice(start, own.length - end), own.slice(own.length - end)];
  return parts.map((part) => visible(part.join('')));
}

let compactFormat: Intl.NumberFormat | undefined;

export function compactScore(millionths: number): string {
  compactFormat ??= new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
  return compactFormat.format(millionths / POINT);
}

/** A length of time in words, where it is whole minutes. */
export function length(seconds: number): string {
  const units = { day: 86_400, hour: 3600, minute: 60 };
  const [unit, each] = Object.entries(units).find(([, one]) => seconds % one === 0 && seconds >= one) ?? ['second', 1];
  return count(seconds / each, unit);
}

export const percent = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;
