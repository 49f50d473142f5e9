// Lets the clock count on past 23.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const start = input.number();
  const hours = input.number();
  return start + hours;
});
printLines(answers);
