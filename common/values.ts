// A value is what a checker or a measure makes of a valid output, such as a tour's length.

import { unscored } from './assessments.ts';
import type { Assessment, Criteria } from './jobs.ts';
import { POINT } from './verdict.ts';

export const OBJECTIVES = ['min', 'max'] as const;

export type Objective = (typeof OBJECTIVES)[number];

/** A value may be as far below 0. */
export const HIGHEST_VALUE = 1e18;

/** What a test case is worth where it is scored against a best value, and has no points of its own. */
export const FULL_MARKS = 100 * POINT;

/** Whether `value` is better than `other`. NaN means no value, which any value beats. */
export function beats(objective: Objective, value: number, other: number): boolean {
  return !Number.isNaN(value) && !(objective === 'min' ? other <= value : other >= value);
}

/** The part of `full` that a value earns: all if it is as good as the best, and else at least a millionth less. */
export function shareOf(full: number, objective: Objective, value: number, best: number): number {
  if (Number.isNaN(value)) return 0;
  if (!beats(objective, best, value)) return full;
  // A ratio says nothing of values below 0.
  if (value <= 0 || best <= 0) return 0;
  return Math.max(0, Math.min(full - 1, full * (objective === 'min' ? best / value : value / best)));
}

/** Whether a valid output may yet be bettered without limit. */
export const isOpenEnded = ({ objective, maxScore }: Pick<Criteria, 'objective' | 'maxScore'>): boolean =>
  objective !== null || maxScore === null;

/** The most that a test case can score. Null where the score is the unbounded value itself. */
export function highestScore({ objective, target, maxScore }: Criteria): number | null {
  if (objective === null) return maxScore;
  return objective === 'min' && target !== null ? (maxScore ?? FULL_MARKS) : null;
}

/** What the best value earns, where a lower value is better and there is no target to measure it by. Otherwise null. */
export const pointsForBest = ({
  objective,
  target,
  maxScore,
}: Pick<Criteria, 'objective' | 'target' | 'maxScore'>): number | null =>
  objective === 'min' && target === null ? (maxScore ?? FULL_MARKS) : null;

/** The assessment of a valid output for an open-ended test case. */
export function valued(value: number, criteria: Criteria): Assessment {
  const full = highestScore(criteria);
  const score = full === null ? Math.max(0, value) * POINT : shareOf(full, 'min', value, criteria.target ?? 0);
  return { value, ...unscored('accepted', []), score };
}
