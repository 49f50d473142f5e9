// Subtracts 24 once, which is not enough for a long nap.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const start = input.number();
  const hours = input.number();
  return start + hours >= 24 ? start + hours - 24 : start + hours;
});
printLines(answers);
