// Puts each sprinkler on the point of a grid where it waters the most dry flowers.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';
import { isWithin, type Place, readGarden, SIDE } from '../../lib/garden.ts';

const SPACING = 20;

const { flowers, sprinklerCount, reach } = readGarden(await readInput());
const coordinates = times(SIDE / SPACING + 1, (index) => index * SPACING);
const choices = coordinates.flatMap((x) =>
  coordinates.map((y) => ({ x, y, dry: flowers.filter((flower) => isWithin(reach, { x, y }, flower)) })),
);

function placeSprinkler(): Place {
  const best = choices.reduce((one, other) => (other.dry.length > one.dry.length ? other : one));
  for (const choice of choices) choice.dry = choice.dry.filter((flower) => !isWithin(reach, best, flower));
  return best;
}

printLines(times(sprinklerCount, placeSprinkler).map(({ x, y }) => [x, y]));
