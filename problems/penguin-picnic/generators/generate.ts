// Every other week stays below zero, and every third has two warmest days.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['WEEKS'], (random, { WEEKS }) => {
  const weeks = times(WEEKS, (index) => {
    const warmest = index % 2 === 0 ? random.between(-35, -1) : random.between(-5, 10);
    const warmestDays = index % 3 === 0 ? 2 : 1;
    return random.shuffled(times(7, (day) => (day < warmestDays ? warmest : warmest - random.between(1, 25))));
  });
  return [WEEKS, ...random.shuffled(weeks)];
});
