import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';

/** A path joins villages at most this far apart along the valley, so that most journeys need many paths. */
const REACH = 12;

generate(['VILLAGES', 'PATHS'], (random, { VILLAGES, PATHS }) => {
  const valley = [1, ...random.shuffled(times(VILLAGES - 1, (index) => index + 2))];
  const choices = valley.map((village, place) =>
    random.shuffled(valley.slice(Math.max(0, place - REACH), place)).map((earlier) => [village, earlier]),
  );
  // One path from each village to an earlier one makes them all reachable.
  const needed = choices.flatMap((pairs) => pairs.slice(0, 1));
  const others = random.shuffled(choices.flatMap((pairs) => pairs.slice(1)));
  const paths = random.shuffled([...needed, ...others].slice(0, PATHS));
  return [[VILLAGES, paths.length], ...paths.map((ends) => [...random.shuffled(ends), random.between(1, 99)])];
});
