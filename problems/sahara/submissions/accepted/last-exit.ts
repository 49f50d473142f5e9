// Plays no move. A pyramid can be trapped exactly when it has one exit left and player one stands next to that exit.
// The mover cannot be one of the blockers, because no three cells are all neighbours of each other.
import { answerEachPosition } from '../../lib/io.ts';

/** Three families of parallel lines each cut the hexagon into strips 0..5, counted from the top or from the left. */
type Strips = readonly [row: number, rising: number, falling: number];

const STRIPS = [0, 1, 2, 3, 4, 5];

/** Where a row crosses a rising strip lie an upward triangle and then a downward one, unless off the board. */
const TRIANGLES: Strips[] = STRIPS.flatMap((row) =>
  STRIPS.flatMap((rising) => [2, 3].map((offset): Strips => [row, rising, rising - row + offset])),
).filter(([, , falling]) => STRIPS.includes(falling));

function linesBetween(a: Strips, b: Strips): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2]);
}

const ADJACENT: number[][] = TRIANGLES.map((triangle) =>
  TRIANGLES.flatMap((other, index) => (linesBetween(triangle, other) === 1 ? [index + 1] : [])),
);

function adjacentTo(cell: number): number[] {
  return ADJACENT[cell - 1] ?? [];
}

answerEachPosition(({ one, two }) => {
  const occupied = new Set([...one, ...two]);
  const reachable = new Set(one.flatMap(adjacentTo));
  return two.some((pyramid) => {
    const exits = adjacentTo(pyramid).filter((cell) => !occupied.has(cell));
    return exits.length === 1 && exits.every((exit) => reachable.has(exit));
  });
});
