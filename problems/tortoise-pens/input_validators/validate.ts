import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of sets', 1, 1000), () => input.list(3, ['a length', 1, 1000]));
});
