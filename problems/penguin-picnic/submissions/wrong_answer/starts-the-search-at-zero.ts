// Starts with 0 as the warmest so far, which no day of a cold week beats.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const week = input.numbers(7);
  const warmest = Math.max(0, ...week);
  return [Math.max(1, week.indexOf(warmest) + 1), warmest];
});
printLines(answers);
