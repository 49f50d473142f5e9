// The ride starts above the sea, goes up to the second house and down to the third.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['HOUSES', 'MAX_HEIGHT'], (random, { HOUSES, MAX_HEIGHT }) => {
  const middle = Math.ceil(MAX_HEIGHT / 2);
  const heights = times(HOUSES, (index) => {
    if (index === 1) return random.between(middle + 1, MAX_HEIGHT);
    return random.between(1, index < 3 ? middle : MAX_HEIGHT);
  });
  return [HOUSES, ...heights];
});
