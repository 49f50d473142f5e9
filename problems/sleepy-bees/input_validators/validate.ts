import { validate } from '#lib/strict-input.ts';

validate((input) => {
  input.list(input.integer('n', 1, 10_000), ['the honey of a hive', 1, 999]);
});
