// Compares with >= in place of >, so a later day that is just as warm wins.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const week = input.numbers(7);
  const warmest = Math.max(...week);
  return [week.lastIndexOf(warmest) + 1, warmest];
});
printLines(answers);
