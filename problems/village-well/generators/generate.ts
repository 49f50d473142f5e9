import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['PEOPLE'], (random, { PEOPLE }) => [PEOPLE, times(PEOPLE, () => random.between(1, 600))]);
