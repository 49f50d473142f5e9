/** The verdicts, from best to worst. */
export const VERDICTS = ['accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error'] as const;

export type Verdict = (typeof VERDICTS)[number];

export function worstVerdict(verdicts: Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? 'judge-error';
}

export const isValid = (verdict: Verdict | null): boolean => verdict === 'accepted' || verdict === 'partial';

/** Scores are in millionths of a point. A share of points keeps its fraction until it is totalled or shown. */
export const POINT = 1_000_000;

/** Removes the stray last digit that multiplying leaves, as in 0.07 × 1000000. */
const tidied = (value: number): number => Number(value.toPrecision(15));

export const scaledScore = (amount: number, unit = POINT): number => tidied(amount * unit);

/** A score in points, not rounded, for a setting that is written out and read back. */
export const exactPoints = (score: number): number => tidied(score / POINT);

/** A score below this, such as a value of 10^-9, keeps six digits. */
const TINY = 1000;

const isTiny = (score: number): boolean => score > 0 && score < TINY;

/** Rounds to a whole millionth. The margin makes a half round the same way, whichever shares added up to it. */
export const roundedScore = (score: number): number =>
  isTiny(score) ? Number(score.toPrecision(6)) : Math.round(score + 1e-3);

export function shownPoints(score: number): number {
  if (isTiny(score)) return Number((score / POINT).toPrecision(6));
  // Past this, millionths are no longer exact, and would show as stray digits.
  return score > 1e20
    ? Math.round(score / POINT)
    : score > Number.MAX_SAFE_INTEGER
      ? tidied(score / POINT)
      : roundedScore(score) / POINT;
}
