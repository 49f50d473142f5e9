// Of every four sets, one is flat, one has a plank that is too long, and two make pens.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['SETS', 'MAX_LENGTH'], (random, { SETS, MAX_LENGTH }) => {
  const longestShort = Math.max(1, Math.floor((MAX_LENGTH - 1) / 2));
  const sets = times(SETS, (index) => {
    const a = random.between(1, longestShort);
    const b = random.between(1, longestShort);
    if (index % 4 === 0) return random.shuffled([a, b, a + b]);
    if (index % 4 > 1) return random.shuffled([a, b, random.between(Math.max(a, b), a + b - 1)]);
    // The plank that is too long comes first, second and third in turn.
    return [a, b].toSpliced(Math.floor(index / 4) % 3, 0, random.between(a + b + 1, MAX_LENGTH));
  });
  return [SETS, ...random.shuffled(sets)];
});
