// Divides, and rounds up.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const goats = input.number();
  const places = input.number();
  return Math.ceil(goats / places);
});
printLines(answers);
