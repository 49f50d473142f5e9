// Lengths of time as a clock shows them. The browser's timers use this too, so it needs no catalogue.

import { getOrInsert } from './maps.ts';

const DAY_MS = 86_400_000;

/** h:mm:ss, with as many hours as it takes. */
export function duration(ms: number): string {
  const seconds = Math.floor(Math.abs(ms) / 1000);
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${ms < 0 ? '-' : ''}${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

const dayFormats = new Map<string, Intl.NumberFormat>();

/** Such as "24 days 23:59:46". The unit is in its short form, which fits any sentence in a language that has cases. */
export function durationWithDays(languageCode: string, ms: number): string {
  if (ms < DAY_MS) return duration(ms);
  const days = getOrInsert(
    dayFormats,
    languageCode,
    () => new Intl.NumberFormat(languageCode, { style: 'unit', unit: 'day', unitDisplay: 'short' }),
  );
  return `${days.format(Math.floor(ms / DAY_MS))} ${duration(ms % DAY_MS)}`;
}
