// Numbers, times and verdicts as each language writes them.

import { decimalsFor, roundedTo, SCORE_DECIMALS } from '../decimals.ts';
import { durationWithDays } from '../duration.ts';
import { scaledScore, shownPoints, type Verdict } from '../verdict.ts';
import { joined, own, say, type Text, Translatable } from './say.ts';

export const time = (at: number, timeZone?: string): Translatable =>
  new Translatable(
    (language) => [language.times(timeZone).format(at)],
    `\0minute ${Math.floor(at / 60_000)} ${timeZone}`,
  );

/** A time that a contestant must plan for, such as a start or a deadline. A page adds it in the reader's own zone. */
export const plannedTime = (at: number, timeZone: string): Translatable =>
  new Translatable(
    (language) => [
      { name: 'time', value: `${new Date(at).toISOString()} ${timeZone}`, parts: time(at, timeZone).partsIn(language) },
    ],
    `\0planned ${at} ${timeZone}`,
  );

export const number = (amount: number): Translatable =>
  new Translatable(
    (language) => [/e/.test(`${amount}`) ? `${amount}` : language.numbers().format(amount + 0)],
    `\0number ${amount}`,
    ['number', amount],
  );

/** With every digit, as a setting needs. What was earned is shown by `earnedScore`. */
export const score = (millionths: number): Translatable => number(shownPoints(millionths));

/** An amount that would round to 0 keeps two digits, so that it does not look like nothing. */
const roundedAboveZero = (amount: number, decimals: number): number =>
  roundedTo(amount, decimals) || Number(amount.toPrecision(2));

/** Rounded, and filled up with zeros, so that a column lines up. */
export function fixed(amount: number, decimals: number): Translatable {
  const shown = roundedAboveZero(amount, decimals);
  if (decimals === 0 || Math.abs(shown) >= 1e21 || roundedTo(shown, decimals) !== shown) return number(shown);
  return new Translatable(
    (language) => [language.fixedNumbers(decimals).format(shown)],
    `\0fixed ${shown} ${decimals}`,
  );
}

/** The decimals that tell these scores apart. */
export const scoreDecimals = (scores: number[], beside: number[] = []): number =>
  decimalsFor(scores.map(shownPoints), SCORE_DECIMALS, beside.map(shownPoints));

/** Earned scores are seldom round. Those that are shown together should be given the same `decimals`. */
export const earnedScore = (millionths: number, decimals = scoreDecimals([millionths])): Translatable =>
  fixed(shownPoints(millionths), decimals);

/** A whole number keeps every digit. */
export const value = (measured: number): Translatable =>
  number(Number.isInteger(measured) ? measured : Number(measured.toPrecision(10)));

/** A value on a chart's axis, where there is room for seven characters. */
export const compactValue = (measured: number): Translatable =>
  Math.abs(measured) < 1e5
    ? number(Number(measured.toPrecision(5)))
    : new Translatable((language) => [language.compactNumbers().format(measured)]);

/** A change of value, with its sign. */
export const valueChange = (change: number): Text =>
  joined([change < 0 ? '−' : '+', value(Number(Math.abs(change).toPrecision(10)))], '');

/** The other measures are known by their initials. */
const MEASURE_WORDS = new Map(
  [say('Accuracy'), say('Balanced accuracy'), say('Log loss'), say('Matthews correlation'), say('Quadratic kappa')].map(
    (words) => [`${words}`, words],
  ),
);

/** What values are called, given their measure's name, which may be empty. */
export const measure = (name: string): Text => (name ? (MEASURE_WORDS.get(name) ?? own(name)) : say('Value'));

export const percent = (share: number): Translatable =>
  new Translatable((language) => [language.percents().format(share)]);

/** A change of score, with its sign. */
export const gain = (millionths: number): Text =>
  joined([millionths < 0 ? '−' : '+', earnedScore(Math.abs(millionths))], '');

export const points = (millionths: number): Translatable =>
  say('{points, plural, one {# point} other {# points}}', { points: shownPoints(millionths) });

export const earnedPoints = (millionths: number, decimals = scoreDecimals([millionths])): Translatable =>
  points(scaledScore(roundedAboveZero(shownPoints(millionths), decimals)));

/** An adjustment, with its sign. Either `score` or `penalty` is 0. */
export function adjustment({ score: gained, penalty }: { score: number; penalty: number }): Text {
  const amount = penalty
    ? say('{minutes, plural, one {# penalty minute} other {# penalty minutes}}', { minutes: Math.abs(penalty) })
    : points(Math.abs(gained));
  return joined([gained + penalty > 0 ? '+' : '−', amount], '');
}

const UNITS = ['KiB', 'MiB', 'GiB', 'TiB'];

export function bytes(size: number): Text {
  const power = Math.min(UNITS.length, Math.floor(Math.log2(Math.max(1, size)) / 10));
  if (power === 0) return say('{size, plural, one {# byte} other {# bytes}}', { size: Math.round(size) });
  const amount = number(Number((size / 1024 ** power).toFixed(1)));
  return own(joined([amount, UNITS[power - 1]], ' '));
}

/** A length of time, in the largest unit that it is a whole number of. */
export function length(seconds: number): Translatable {
  const fits = (unit: number): boolean => seconds % unit === 0 && seconds >= unit;
  if (fits(86_400)) return say('{days, plural, one {# day} other {# days}}', { days: seconds / 86_400 });
  if (fits(3600)) return say('{hours, plural, one {# hour} other {# hours}}', { hours: seconds / 3600 });
  if (fits(60)) return say('{minutes, plural, one {# minute} other {# minutes}}', { minutes: seconds / 60 });
  return say('{seconds, plural, one {# second} other {# seconds}}', { seconds });
}

/** A length of time as a clock shows it, with any whole days before the hours. */
export const clockTime = (ms: number): Translatable =>
  new Translatable((language) => [durationWithDays(language.code, ms)], `\0clock ${Math.floor(ms / 1000)}`);

const VERDICT_LABELS: Record<Verdict | 'pending', Translatable> = {
  accepted: say('Accepted'),
  partial: say('Partial'),
  'presentation-error': say('Presentation error'),
  'wrong-answer': say('Wrong answer'),
  'judge-error': say('Judge error'),
  pending: say('Pending'),
};

/** Where there is always a better output, one that is accepted is only valid. */
export function verdict(name: Verdict | 'pending' | null, isOpenEnded = false): Translatable {
  if (isOpenEnded && (name === 'accepted' || name === 'wrong-answer'))
    return name === 'accepted' ? say('Valid') : say('Invalid');
  return VERDICT_LABELS[name ?? 'pending'];
}

/** A few of many names. */
export const andMore = (names: Text, more: number): Text =>
  more > 0 ? say('{names} and {more, number} more', { names, more }) : names;
