// Finds the highest temperature, and then the first day that has it.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const week = input.numbers(7);
  const warmest = Math.max(...week);
  return [week.indexOf(warmest) + 1, warmest];
});
printLines(answers);
