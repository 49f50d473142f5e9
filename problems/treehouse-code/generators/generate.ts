// The passwords can be read aloud. Every other one starts with a letter that goes past z.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

const CONSONANTS = [...'bcdfghjklmnpqrstvwxyz'];
const VOWELS = [...'aeiou'];

generate(['PASSWORDS', 'MAX_LETTERS'], (random, { PASSWORDS, MAX_LETTERS }) => {
  const passwords = times(PASSWORDS, (index) => {
    // Short passwords are for working by hand, so they get few steps.
    const steps = random.between(1, Math.min(25, 2 * MAX_LETTERS - 3));
    const length = random.between(Math.ceil(MAX_LETTERS / 2), MAX_LETTERS);
    const letters = times(length, (place) => random.pick(place % 2 === 0 ? CONSONANTS : VOWELS));
    if (index % 2 === 0) letters[0] = String.fromCharCode('z'.charCodeAt(0) - random.below(steps));
    return [steps, letters.join('')];
  });
  return [PASSWORDS, ...random.shuffled(passwords)];
});
