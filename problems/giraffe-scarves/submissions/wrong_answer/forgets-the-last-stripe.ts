// Writes a stripe only when the colour changes, which it never does after the last one.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const stripes = input.word().match(/(.)\1*/g) ?? [];
  return stripes
    .slice(0, -1)
    .map((stripe) => `${stripe.length}${stripe[0]}`)
    .join('');
});
printLines(answers);
