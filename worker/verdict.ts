/** From best to worst. */
export const VERDICTS = ['accepted', 'partial', 'presentation-error', 'wrong-answer', 'judge-error'] as const;

export type Verdict = (typeof VERDICTS)[number];

export function worstVerdict(verdicts: Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? 'judge-error';
}

/** Scores are whole millionths of a point, so that sums and ties are exact. */
export const POINT = 1_000_000;
