// Whole days do not change what the clock shows, so only the remainder counts.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const start = input.number();
  const hours = input.number();
  return (start + hours) % 24;
});
printLines(answers);
