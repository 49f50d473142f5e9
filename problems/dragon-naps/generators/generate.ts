// Every third nap passes midnight at least twice.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['NAPS', 'MAX_HOURS'], (random, { NAPS, MAX_HOURS }) => {
  const naps = times(NAPS, (index) => [
    random.below(24),
    index % 3 === 0 ? random.between(48, Math.max(48, MAX_HOURS)) : random.between(1, 47),
  ]);
  return [NAPS, ...random.shuffled(naps)];
});
