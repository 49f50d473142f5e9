import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';
import { stepsToStrawberries } from '../lib/maze.ts';

const HEDGE_SHARE = 0.3;
const MIN_REACHABLE_SHARE = 0.8;

generate(['ROWS', 'COLUMNS', 'STRAWBERRIES'], (random, { ROWS, COLUMNS, STRAWBERRIES }) => {
  const [height, width] = [ROWS - 2, COLUMNS - 2];
  const hedges = Math.floor(height * width * HEDGE_SHARE);
  const grass = height * width - hedges - STRAWBERRIES - 1;
  if (height < 1 || grass < 0) throw new RangeError('The maze is too small for so many strawberries.');
  const squares = [...`S${'*'.repeat(STRAWBERRIES)}${'#'.repeat(hedges)}${'.'.repeat(grass)}`];
  const edge = '#'.repeat(COLUMNS);
  // A start that is shut in would make the answer easy to guess, so such a maze is drawn again.
  for (let tries = 0; tries < 1000; tries++) {
    const inside = random.shuffled(squares).join('');
    const maze = [edge, ...times(height, (row) => `#${inside.slice(row * width, (row + 1) * width)}#`), edge];
    const reachable = stepsToStrawberries(maze, 'oldest').filter((steps) => steps > 0);
    if (reachable.length >= STRAWBERRIES * MIN_REACHABLE_SHARE) return [[ROWS, COLUMNS], ...maze];
  }
  throw new RangeError('The maze is too narrow to reach most strawberries. Make it wider.');
});
