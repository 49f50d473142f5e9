// Every fourth letter weighs exactly as much as a bird can carry, and every fourth weighs one gram more.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

const LIMITS = [20, 100, 500];
const RANGES = [
  [1, 20],
  [21, 100],
  [101, 500],
  [501, 2000],
] as const;

generate(['LETTERS'], (random, { LETTERS }) => {
  const weights = times(LETTERS, (index) => {
    const [min, max] = random.pick(RANGES);
    return index % 4 < 2 ? random.pick(LIMITS) + (index % 4) : random.between(min, max);
  });
  return [LETTERS, ...random.shuffled(weights)];
});
