// Cuts the pattern into stripes with a regular expression.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const stripes = input.word().match(/(.)\1*/g) ?? [];
  return stripes.map((stripe) => `${stripe.length}${stripe[0]}`).join('');
});
printLines(answers);
