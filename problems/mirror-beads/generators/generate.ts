// Each string starts as a lucky one, and then gets some pairs that differ: at least one, in every other string.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

const COLOURS = [...'abcdefgh'];

generate(['STRINGS', 'MAX_BEADS'], (random, { STRINGS, MAX_BEADS }) => {
  const strings = times(STRINGS, (index) => {
    const length = random.between(Math.ceil(MAX_BEADS / 2), MAX_BEADS);
    const left = times(Math.floor(length / 2), () => random.pick(COLOURS));
    const unlike = random.shuffled([...left.keys()]).slice(0, random.between(index % 2, left.length));
    const right = left.map((bead, place) =>
      unlike.includes(place) ? random.pick(COLOURS.filter((colour) => colour !== bead)) : bead,
    );
    const middle = length % 2 === 1 ? random.pick(COLOURS) : '';
    return [...left, middle, ...right.reverse()].join('');
  });
  return [STRINGS, ...random.shuffled(strings)];
});
