// Counts the nights until the top is within one climb.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const height = input.number();
  const climb = input.number();
  const slide = input.number();
  return 1 + Math.max(0, Math.ceil((height - climb) / (climb - slide)));
});
printLines(answers);
