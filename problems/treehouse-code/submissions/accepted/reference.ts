// Looks each letter up in an alphabet that is turned by the steps.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const WHEEL = 'abcdefghijklmnopqrstuvwxyz';

const input = await readInput();
const answers = times(input.number(), () => {
  const steps = input.number();
  const turned = WHEEL.slice(steps) + WHEEL.slice(0, steps);
  return input.word().replace(/./g, (letter) => turned.charAt(WHEEL.indexOf(letter)));
});
printLines(answers);
