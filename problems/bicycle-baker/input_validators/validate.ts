import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of houses', 2, 5000), () => input.integer('the height', 0, 3000));
});
