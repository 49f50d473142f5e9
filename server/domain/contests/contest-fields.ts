import { DateTime } from 'luxon';
import { z } from 'zod';
import { slug, wholeNumber } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';
import { ALL_SETTINGS, SETTINGS, schemaOf } from './settings.ts';

const MAX_PROBLEMS = 100;
const MAX_CONTESTANTS = 100_000;

const WEIGHT_RULE = 'Use a weight from 0 to 1000000.';

const instant = z.string().max(40).describe('ISO 8601. Without an offset, it is read in timeZone.');

export const problemSettings = z.object({
  slug: z.string(),
  label: z
    .string()
    .trim()
    .regex(/^[A-Za-z0-9]{1,4}$/, 'Use 1 to 4 letters or digits.')
    .optional(),
  weight: z.number(WEIGHT_RULE).min(0, WEIGHT_RULE).max(1e6, WEIGHT_RULE).optional(),
  opensAt: instant.nullish(),
  dueAt: instant.nullish(),
  verdicts: SETTINGS.verdicts.schema.nullish(),
  after: z.array(z.string().max(40)).max(MAX_PROBLEMS).optional(),
  sameInputsAs: z.string().max(40).nullish(),
});

export type ProblemChoice = z.output<typeof problemSettings>;

const problemChoice = z.union([z.string().transform((slug): ProblemChoice => ({ slug })), problemSettings]);

export const ownTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

const settings = schemaOf(ALL_SETTINGS.map(({ name }) => name));

/** What an organiser sets. The form and the API both go through it. */
export const contestFields = z.object({
  slug,
  name: settings.shape.name,
  rule: settings.shape.rule,
  start: instant,
  end: instant.nullable(),
  freeze: instant.nullish(),
  problems: z.array(problemChoice).max(MAX_PROBLEMS, `A contest is limited to ${MAX_PROBLEMS} problems.`),
  contestants: z.array(z.string()).max(MAX_CONTESTANTS).optional(),
  ...settings.omit({ name: true, rule: true }).partial().shape,
});

export const extraMinutes = wholeNumber(0, 100_000);

export type ContestFields = z.output<typeof contestFields>;

/** A wall-clock time that the zone skips or repeats is refused rather than guessed. */
export function readInstant(text: string, zone: string, field: string): number {
  const parsed = DateTime.fromISO(text.trim().replace(' ', 'T'), { zone });
  const wallClock = /^\s*(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)([:.\d]*)\s*$/.exec(text);
  if (!parsed.isValid || !/^\s*\d{4}-\d\d-\d\d[T ]\d/.test(text)) {
    throw invalid(`The ${field} is not a date and time. Write it like 2030-05-17T09:00.`).at(field);
  }
  const skipped = wallClock && parsed.toFormat('HH:mm') !== wallClock[2];
  if (skipped || (wallClock && parsed.getPossibleOffsets().length > 1)) {
    const fault = `The clocks change in ${zone} then, so the ${field} ${skipped ? 'never occurs' : 'occurs twice'}.`;
    throw invalid(`${fault} Choose another time, or use the UTC zone.`).at(field);
  }
  return parsed.toMillis();
}
