import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of passwords', 1, 500), () => {
    const [steps = '', password = ''] = input.words(2);
    input.toInteger(steps, ['the number of steps', 1, 25]);
    input.require(/^[a-z]{1,20}$/.test(password), 'a password has 1 to 20 small letters from a to z');
  });
});
