// Compares with > in place of >=, so a snail that is exactly at the top slides again.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const height = input.number();
  const climb = input.number();
  const slide = input.number();
  let day = 1;
  for (let reached = climb; reached <= height; reached += climb - slide) day += 1;
  return day;
});
printLines(answers);
