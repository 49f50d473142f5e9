// Every other snail ends a day exactly at the top, and slides at least as far as it gains in a day and a night.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['SNAILS', 'MAX_HEIGHT'], (random, { SNAILS, MAX_HEIGHT }) => {
  const longestStep = Math.max(3, Math.floor(MAX_HEIGHT / 20));
  const snails = times(SNAILS, (index) => {
    const gain = random.between(1, longestStep);
    const slide = random.between(index % 2 === 0 ? gain : 1, longestStep);
    const climb = gain + slide;
    if (index % 2 === 1) return [random.between(1, MAX_HEIGHT), climb, slide];
    const nights = random.between(1, Math.max(1, Math.floor((MAX_HEIGHT - climb) / gain)));
    return [nights * gain + climb, climb, slide];
  });
  return [SNAILS, ...random.shuffled(snails)];
});
