import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

const ALWAYS_NEW = 3;

generate(['STAMPS', 'HIGHEST'], (random, { STAMPS, HIGHEST }) => {
  const kinds = random.shuffled(times(HIGHEST, (index) => index + 1)).slice(0, STAMPS);
  const [missing, others] = [kinds.slice(0, ALWAYS_NEW), kinds.slice(ALWAYS_NEW)];
  const album = times(STAMPS, () => random.pick(others));
  // One missing kind is always in the box twice, to catch programs that print it twice.
  const box = [...missing, random.pick(missing), ...times(STAMPS - ALWAYS_NEW - 1, () => random.pick(others))];
  return [album.length, album, box.length, random.shuffled(box)];
});
