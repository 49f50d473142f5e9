import { times } from '#lib/output.ts';
import { validate } from '#lib/strict-input.ts';

validate((input) => {
  times(input.integer('the number of snails', 1, 200), () => {
    const [, climb, slide] = input.integers(['the height', 1, 1000], ['the climb', 2, 100], ['the slide', 1, 99]);
    input.require(slide < climb, 'a snail must slide less than it climbs');
  });
});
