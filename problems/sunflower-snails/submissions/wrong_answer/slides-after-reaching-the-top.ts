// Looks for the top only after the night.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const height = input.number();
  const climb = input.number();
  const slide = input.number();
  return Math.ceil(height / (climb - slide));
});
printLines(answers);
