import { validate } from '#lib/strict-input.ts';

const LENGTH = ['a length', 1, 99] as const;
const WEIGHT = ['a weight', 1, 9999] as const;

validate((input) => {
  const [notes, seeds] = input.integers(['n', 1, 500], ['m', 1, 500]);
  for (let note = 0; note < notes; note++) {
    const [length = '', weight = '', kind = ''] = input.words(3);
    input.toInteger(length, LENGTH);
    input.toInteger(weight, WEIGHT);
    input.require(/^[A-F]$/.test(kind), 'a kind must be one capital letter from A to F');
  }
  for (let seed = 0; seed < seeds; seed++) input.integers(LENGTH, WEIGHT);
});
