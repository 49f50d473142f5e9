import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['HOUSES'], (random, { HOUSES }) => {
  // Houses get lower towards the sea, so that many have a view. Round heights make equal ones common.
  const slope = Math.min(4, 800 / HOUSES);
  const heights = times(HOUSES, (house) => 10 * (Math.round((HOUSES - house) * slope) + random.between(20, 50)));
  return [HOUSES, heights];
});
