import { validate } from '#lib/strict-input.ts';

validate((input) => {
  const snails = input.integer('n', 1, 1000);
  const names = new Set<string>();
  while (names.size < snails) {
    const [name = '', distance = ''] = input.words(2);
    input.require(/^[a-z]{6}$/.test(name), 'a name must have 6 small letters from a to z');
    input.require(!names.has(name), `two snails are called ${name}`);
    input.toInteger(distance, ['a distance', 1, 999]);
    names.add(name);
  }
});
