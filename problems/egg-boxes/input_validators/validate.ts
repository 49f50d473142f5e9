import { validate } from '#lib/strict-input.ts';

validate((input) => {
  input.integer('the number of eggs', 1, 1_000_000);
  input.integer('the size of a box', 2, 30);
});
