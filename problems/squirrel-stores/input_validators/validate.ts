import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const notes = input.integer('n', 1, 5000);
  for (let note = 0; note < notes; note++) {
    const [name = '', nuts = ''] = input.words(2);
    input.require(/^[a-z]{1,10}$/.test(name), 'a name must have 1 to 10 small letters from a to z');
    input.toInteger(nuts, ['the number of nuts', 1, 99]);
  }
});
