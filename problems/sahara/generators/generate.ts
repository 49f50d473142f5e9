// Usage: generate SEED mixed|tricky COUNT
// Prints COUNT positions, half of them TRAPPED, in random order.

import { Random } from '#lib/random.ts';
import { CELL_COUNT, type Cell } from '../lib/board.ts';
import { canTrap, findTrapped, freeNeighbours, type Position, PYRAMIDS_PER_PLAYER, toPosition } from '../lib/rules.ts';
import { joinsRowEnds, movesOpponent, onlyPlayerOneBlocks, trapsOwnPyramid } from '../lib/slips.ts';

type Kind = (position: Position) => boolean;

/** The kinds of position in each style, used in turn. TRAPPED and FREE alternate, so any count is balanced. */
const STYLES = new Map<string, Kind[]>([
  ['mixed', [canTrap, (position) => !canTrap(position)]],
  [
    'tricky',
    [
      (position) => canTrap(position) && !onlyPlayerOneBlocks(position),
      (position) => !canTrap(position) && trapsOwnPyramid(position),
      (position) => canTrap(position) && !joinsRowEnds(position),
      (position) => !canTrap(position) && joinsRowEnds(position),
      (position) => canTrap(position) && onlyPlayerOneBlocks(position),
      (position) => !canTrap(position) && movesOpponent(position),
    ],
  ],
]);

/** True of every TRAPPED position. Asking it of FREE ones too keeps it from giving the answer away. */
function looksThreatened(position: Position): boolean {
  return position.two.some((pyramid) => freeNeighbours(pyramid, position).length === 1);
}

function scatterPyramids(random: Random): Position {
  const cells: Cell[] = [];
  while (cells.length < 2 * PYRAMIDS_PER_PLAYER) {
    const cell = 1 + random.below(CELL_COUNT);
    if (!cells.includes(cell)) cells.push(cell);
  }
  return toPosition(cells);
}

function findPosition(kind: Kind, random: Random): Position {
  for (;;) {
    const position = scatterPyramids(random);
    if (looksThreatened(position) && findTrapped(position) === undefined && kind(position)) return position;
  }
}

function generate(kinds: readonly Kind[], count: number, random: Random): string {
  const rounds = Array.from({ length: Math.ceil(count / kinds.length) }, () => kinds);
  const positions = random.shuffled(rounds.flat().slice(0, count)).map((kind) => findPosition(kind, random));
  return `${positions.map(({ one, two }) => [...one, ...two].join(' ')).join('\n')}\n0\n`;
}

const [seed = '', style = '', count = ''] = process.argv.slice(2);
const kinds = STYLES.get(style);
if (kinds && /^[1-9]\d*$/.test(count)) {
  process.stdout.write(generate(kinds, Number(count), new Random(seed)));
} else {
  process.stderr.write('Usage: generate SEED mixed|tricky NUMBER_OF_POSITIONS\n');
  process.exitCode = 2;
}
