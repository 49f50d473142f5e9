import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of letters', 1, 1000), () => input.integer('the weight', 1, 2000));
});
