import { generate } from '#lib/generation.ts';
import { inventNames } from '#lib/names.ts';

generate(['SNAILS', 'FARTHEST'], (random, { SNAILS, FARTHEST }) => [
  SNAILS,
  ...inventNames(random, SNAILS).map((name) => [name, random.between(1, FARTHEST)]),
]);
