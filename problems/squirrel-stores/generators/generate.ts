import { generate } from '#lib/generation.ts';
import { inventNames } from '#lib/names.ts';
import { times } from '#lib/output.ts';

generate(['NOTES', 'SQUIRRELS'], (random, { NOTES, SQUIRRELS }) => {
  const names = inventNames(random, SQUIRRELS);
  const visitors = random.shuffled(times(NOTES, (note) => names[note] ?? random.pick(names)));
  return [NOTES, ...visitors.map((name) => [name, random.between(1, 99)])];
});
