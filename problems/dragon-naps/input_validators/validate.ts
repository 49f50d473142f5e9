import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of naps', 1, 1000), () =>
    input.integers(['the hour', 0, 23], ['the length of the nap', 1, 10_000]),
  );
});
