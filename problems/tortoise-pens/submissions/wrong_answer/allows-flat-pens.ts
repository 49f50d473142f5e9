// Compares with <= in place of <.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const a = input.number();
  const b = input.number();
  const c = input.number();
  return a <= b + c && b <= a + c && c <= a + b ? a + b + c : 0;
});
printLines(answers);
