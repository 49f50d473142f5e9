// A late policy as the form shows and reads it, such as "1 day: 80%, 3 days: 50%".
import { length, percent } from '../../../common/format.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import { type LateStep, MINUTES_IN_A_DAY } from '../../domain/contests/late-policy.ts';

const UNITS: [names: RegExp, minutes: number][] = [
  [/^(m|mins?|minutes?)$/i, 1],
  [/^(h|hrs?|hours?)$/i, 60],
  [/^(d|days?)$/i, MINUTES_IN_A_DAY],
  [/^(w|wks?|weeks?)$/i, 7 * MINUTES_IN_A_DAY],
];
const STEP = /^(\d+(?:\.\d+)?)\s*(\p{L}+)[\s:=]+(\d+(?:\.\d+)?)\s*%$/u;

export const lateInWords = (steps: LateStep[]): string =>
  steps.map(({ minutes, share }) => `${length(60 * minutes).replaceAll(',', '')}: ${percent(share)}`).join(', ');

function readStep(step: string): LateStep {
  const refuse = (why: string): Refusal => invalid(`"${step.slice(0, 40)}" ${why}`).at('late');
  const [, amount, unit = '', share] = STEP.exec(step) ?? [];
  if (!amount) throw refuse('is no step. Write it like 2 hours: 90%.');
  if (/^(mo|months?|y|years?)$/i.test(unit)) throw refuse('has no fixed length. Give it in days or weeks.');
  const [, minutesInUnit] = UNITS.find(([names]) => names.test(unit)) ?? [];
  if (!minutesInUnit) throw refuse('has an unknown unit. Use minutes, hours, days or weeks.');
  const minutes = Number((Number(amount) * minutesInUnit).toPrecision(12));
  if (!Number.isInteger(minutes)) throw refuse('is no whole number of minutes. Round it to one.');
  return { minutes, share: Number((Number(share) / 100).toPrecision(12)) };
}

export const readLatePolicy = (typed: string): LateStep[] =>
  typed
    .split(/[,;]/)
    .map((step) => step.trim())
    .filter(Boolean)
    .map(readStep);
