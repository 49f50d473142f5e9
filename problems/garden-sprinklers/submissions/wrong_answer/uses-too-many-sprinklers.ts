// Goes on until every flower is watered, however few sprinklers there are.
import { readInput } from '#lib/input.ts';
import { printLines } from '#lib/output.ts';
import { isWithin, type Place, readGarden } from '../../lib/garden.ts';

const { flowers, reach } = readGarden(await readInput());
const sprinklers: Place[] = [];
for (const flower of flowers) {
  if (!sprinklers.some((sprinkler) => isWithin(reach, sprinkler, flower))) sprinklers.push(flower);
}
printLines(sprinklers.map(({ x, y }) => [x, y]));
