import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['DAYS', 'QUESTIONS'], (random, { DAYS, QUESTIONS }) => [
  [DAYS, QUESTIONS],
  times(DAYS, () => (random.below(5) === 0 ? 0 : random.between(1, 99))),
  ...times(QUESTIONS, () => times(2, () => random.between(1, DAYS)).sort((a, b) => a - b)),
]);
