// The planks make a pen if the longest is less than half of the fence.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const planks = input.numbers(3);
  const fence = planks.reduce((sum, plank) => sum + plank);
  return 2 * Math.max(...planks) < fence ? fence : 0;
});
printLines(answers);
