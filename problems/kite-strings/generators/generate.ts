import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['REELS', 'PLANS', 'LONGEST'], (random, { REELS, PLANS, LONGEST }) => {
  const reels = times(REELS, () => random.between(Math.ceil(LONGEST / 10), LONGEST));
  // With more children than reels, some reel must be cut into several strings.
  const plans = random.shuffled(times(3 * REELS + PLANS, (extra) => REELS + 1 + extra)).slice(0, PLANS);
  return [[REELS, PLANS], reels, ...plans];
});
