import { validate } from '#lib/strict-input.ts';

validate((input) => {
  input.list(input.integer('n', 1, 5000), ['a turn', 1, 600]);
});
