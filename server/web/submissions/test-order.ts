// A long table of test cases is sorted by what there is to gain.

import { POINT } from '../../../common/verdict.ts';
import type { ProblemState } from './problem-state.ts';
import type { ShownTest } from './shown-tests.ts';

/** The points that a test case could still add. Where they have no bound, the gap to the best value stands in. */
export function toGain({ maxScore, own, standing }: ShownTest): number {
  if (maxScore !== null) return maxScore - (own?.points ?? (standing?.verdict === 'accepted' ? maxScore : 0));
  return POINT * Math.abs((own?.best ?? standing?.value ?? 0) - (standing?.value ?? 0));
}

/** Unsolved test cases come first, and samples last. Equal ones keep their order. */
export function byGain({ tests, isWithheld }: ProblemState): ShownTest[] {
  const isDone = (test: ShownTest): number => Number(isWithheld ? test.latest !== null : test.solved);
  const isSample = ({ kind }: ShownTest): number => Number(kind === 'sample');
  return tests.toSorted((a, b) => isSample(a) - isSample(b) || isDone(a) - isDone(b) || toGain(b) - toGain(a));
}
