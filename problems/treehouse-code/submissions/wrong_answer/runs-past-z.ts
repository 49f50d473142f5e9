// Adds the steps to each letter's character code, and never goes back to a.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const steps = input.number();
  return input.word().replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + steps));
});
printLines(answers);
