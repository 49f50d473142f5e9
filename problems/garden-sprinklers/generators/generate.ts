// Flowers grow only within reach of a hidden plan, so the best value is 1 for every contestant's own input.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';
import { isWithin, type Place, SIDE } from '../lib/garden.ts';

const CANDIDATES = 200;

generate(['FLOWERS', 'SPRINKLERS', 'REACH'], (random, { FLOWERS, SPRINKLERS, REACH }) => {
  const anywhere = (margin: number): Place => ({
    x: random.between(margin, SIDE - margin),
    y: random.between(margin, SIDE - margin),
  });
  // Hidden sprinklers that overlap would leave some to spare, and a simple plan would then be perfect.
  const hidden: Place[] = [];
  while (hidden.length < SPRINKLERS) {
    const candidates = times(CANDIDATES, () => anywhere(REACH));
    const apart = candidates.find((place) => !hidden.some((other) => isWithin(1.7 * REACH, place, other)));
    hidden.push(apart ?? anywhere(REACH));
  }
  const flowers: Place[] = [];
  while (flowers.length < FLOWERS) {
    const flower = anywhere(0);
    if (hidden.some((sprinkler) => isWithin(REACH, sprinkler, flower))) flowers.push(flower);
  }
  return [[FLOWERS, SPRINKLERS, REACH], ...flowers.map(({ x, y }) => [x, y])];
});
