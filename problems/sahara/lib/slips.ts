// Likely misreadings of the statement. Each is a wrong solver, and the generator seeks positions that expose it.
import { BOARD, type Board, CELL_COUNT } from './board.ts';
import { afterEachMove, canTrap, findTrapped, isTrapped, type Position } from './rules.ts';

export function onlyPlayerOneBlocks(position: Position): boolean {
  return afterEachMove(position).some(({ one, two }) => two.some((pyramid) => isTrapped(pyramid, { one, two: [] })));
}

export function trapsOwnPyramid(position: Position): boolean {
  return afterEachMove(position).some((after) => findTrapped(after) !== undefined);
}

export function movesOpponent(position: Position): boolean {
  const afterOpponentMoves = afterEachMove({ one: position.two, two: position.one });
  return canTrap(position) || afterOpponentMoves.some((after) => after.one.some((cell) => isTrapped(cell, after)));
}

const BOARD_WITH_JOINED_ROWS: Board = new Map(
  [...BOARD].map(([cell, neighbours]) => {
    const consecutive = [cell - 1, cell + 1].filter((other) => other >= 1 && other <= CELL_COUNT);
    return [cell, [...new Set([...neighbours, ...consecutive])]];
  }),
);

export function joinsRowEnds(position: Position): boolean {
  return canTrap(position, BOARD_WITH_JOINED_ROWS);
}
