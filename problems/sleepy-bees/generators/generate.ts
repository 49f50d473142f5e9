import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['HIVES'], (random, { HIVES }) => [HIVES, times(HIVES, () => random.between(1, 999))]);
