import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of weeks', 1, 1000), () => input.list(7, ['a temperature', -60, 10]));
});
