// Some eggs are always left over, so a division with decimals never gives a whole number.
import { generate } from '#lib/generation.ts';

generate(['MAX_EGGS'], (random, { MAX_EGGS }) => {
  const size = random.between(4, 15);
  const mostBoxes = Math.max(0, Math.floor(MAX_EGGS / size) - 1);
  const boxes = random.between(Math.floor(mostBoxes / 8), mostBoxes);
  return [boxes * size + random.between(1, size - 1), size];
});
