import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of strings', 1, 500), () =>
    input.line(/^[a-z]{1,60}$/, '1 to 60 small letters from a to z'),
  );
});
