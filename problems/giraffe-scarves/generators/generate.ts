// Each scarf has three colours, so a colour often comes back in a later stripe.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

generate(['SCARVES', 'MAX_ROWS'], (random, { SCARVES, MAX_ROWS }) => {
  const scarves = times(SCARVES, () => {
    const colours = random.shuffled(LETTERS).slice(0, 3);
    const rows = random.between(Math.ceil(MAX_ROWS / 2), MAX_ROWS);
    let pattern = '';
    while (pattern.length < rows) {
      const colour = random.pick(colours.filter((other) => !pattern.endsWith(other)));
      pattern += colour.repeat(random.between(1, Math.ceil(MAX_ROWS / 4)));
    }
    return pattern.slice(0, rows);
  });
  return [SCARVES, ...scarves];
});
