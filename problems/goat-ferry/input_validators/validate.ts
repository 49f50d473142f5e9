import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of mornings', 1, 1000), () =>
    input.integers(['the number of goats', 1, 10_000], ['the number of places', 1, 50]),
  );
});
