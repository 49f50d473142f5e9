import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import { requiredLine, slug, wholeNumber } from '../../base/fields.ts';
import { invalid } from '../../base/refusal.ts';

const MAX_PROBLEMS = 100;
const MAX_CONTESTANTS = 100_000;

const WEIGHT_RULE = 'Use a weight from 0 to 1000000.';

const SHARE_RULE = 'Use a share from 0 to 1, which is 100%.';
const MAX_WAITS = 100;

const instant = z.string().max(40).describe('ISO 8601. Without an offset, it is read in timeZone.');
const verdicts = z.enum(['immediate', 'after-end'], 'Use immediate or after-end.');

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
  verdicts: verdicts.nullish(),
  after: z.array(z.string().max(40)).max(MAX_PROBLEMS).optional(),
  sameInputsAs: z.string().max(40).nullish(),
});

export type ProblemChoice = z.output<typeof problemSettings>;

const problemChoice = z.union([z.string().transform((slug): ProblemChoice => ({ slug })), problemSettings]);

export const ownTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What an organiser sets. The form and the API both go through it. */
export const contestFields = z.object({
  slug,
  name: requiredLine(100),
  rule: z.string(),
  start: instant,
  end: instant.nullable(),
  freeze: instant.nullish(),
  timeZone: z.string().refine(IANAZone.isValidZone, 'Use the name of a time zone, such as Europe/Warsaw.').optional(),
  problems: z.array(problemChoice).max(MAX_PROBLEMS, `A contest is limited to ${MAX_PROBLEMS} problems.`),
  contestants: z.array(z.string()).max(MAX_CONTESTANTS).optional(),
  entry: z.enum(['open', 'code', 'roster'], 'Use open, code or roster.').optional(),
  feedback: z.enum(['verdict', 'line', 'diff'], 'Use verdict, line or diff.').optional(),
  submissionsPerMinute: wholeNumber(1, 1e9).optional(),
  outputsPerTestCase: z
    .union([z.literal('default'), wholeNumber(1, 1e9)], 'Use a whole number from 1 to 1000000000, or none.')
    .nullish(),
  counts: z.enum(['best', 'last', 'chosen'], 'Use best, last or chosen.').nullish(),
  format: z.string().nullish(),
  description: z.string().max(20_000, 'Use at most 20,000 characters.').optional(),
  penaltyMinutes: wholeNumber(0, 100_000).optional(),
  tieBreak: z.enum(['last-gain', 'time-sum', 'last-time'], 'Use last-gain, time-sum or last-time.').optional(),
  verdicts: verdicts.optional(),
  scoreboard: z.enum(['public', 'contestants', 'staff'], 'Use public, contestants or staff.').optional(),
  aliases: z.boolean().optional(),
  unlisted: z.boolean().optional(),
  durationMinutes: wholeNumber(1, 1e6).nullish(),
  wrongWaitSeconds: z.array(wholeNumber(0, 1e6)).max(MAX_WAITS, `Use at most ${MAX_WAITS} waits.`).nullish(),
  teamSize: wholeNumber(1, 100).optional(),
  late: z
    .array(
      z.strictObject({
        minutes: wholeNumber(1, 1e7),
        share: z.number(SHARE_RULE).min(0, SHARE_RULE).max(1, SHARE_RULE),
      }),
    )
    .max(MAX_WAITS)
    .refine(
      (steps) => steps.every(({ minutes }, index) => minutes > (steps[index - 1]?.minutes ?? 0)),
      'Put the steps in order of time.',
    )
    .refine(
      (steps) => steps.every(({ share }, index) => share <= (steps[index - 1]?.share ?? 1)),
      'A later step would earn more than an earlier one. Let the shares fall.',
    )
    .nullish(),
  submissionsPerDay: wholeNumber(1, 1e6).nullish(),
  wholeSubmissions: z.boolean().optional(),
  personalInputs: z.boolean().optional(),
  sourceRequired: z.boolean().optional(),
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
