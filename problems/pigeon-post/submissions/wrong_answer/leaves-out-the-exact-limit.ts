// Compares with < in place of <=, so a letter of exactly 20 grams gets a pigeon.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const weight = input.number();
  if (weight < 20) return 2;
  if (weight < 100) return 5;
  return weight < 500 ? 12 : 30;
});
printLines(answers);
