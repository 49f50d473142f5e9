// On every third morning the last boat is exactly full, and on the others it is not.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

generate(['MORNINGS', 'MAX_GOATS'], (random, { MORNINGS, MAX_GOATS }) => {
  const mornings = times(MORNINGS, (index) => {
    const places = random.between(3, MAX_GOATS < 100 ? 9 : 50);
    const trips = random.between(1, Math.max(1, Math.floor(MAX_GOATS / places)));
    const emptyPlaces = index % 3 === 0 ? 0 : random.between(1, places - 1);
    return [trips * places - emptyPlaces, places];
  });
  return [MORNINGS, ...random.shuffled(mornings)];
});
