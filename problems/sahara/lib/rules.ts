import { BOARD, type Board, type Cell } from './board.ts';

export const PYRAMIDS_PER_PLAYER = 6;

/** Where each player's pyramids stand. */
export interface Position {
  one: readonly Cell[];
  two: readonly Cell[];
}

/** Says whether player one can trap a pyramid of player two in one move. */
export type Solver = (position: Position) => boolean;

export function toPosition(cells: readonly Cell[]): Position {
  return { one: cells.slice(0, PYRAMIDS_PER_PLAYER), two: cells.slice(PYRAMIDS_PER_PLAYER) };
}

function isFree(cell: Cell, { one, two }: Position): boolean {
  return !one.includes(cell) && !two.includes(cell);
}

export function freeNeighbours(cell: Cell, position: Position, board: Board = BOARD): Cell[] {
  return (board.get(cell) ?? []).filter((neighbour) => isFree(neighbour, position));
}

export function isTrapped(pyramid: Cell, position: Position, board: Board = BOARD): boolean {
  return !board.get(pyramid)?.some((neighbour) => isFree(neighbour, position));
}

export function findTrapped(position: Position): Cell | undefined {
  return [...position.one, ...position.two].find((pyramid) => isTrapped(pyramid, position));
}

/** Every position that one move by player one can lead to. */
export function afterEachMove(position: Position, board: Board = BOARD): Position[] {
  const outcomes: Position[] = [];
  for (const [index, pyramid] of position.one.entries()) {
    for (const target of freeNeighbours(pyramid, position, board)) {
      outcomes.push({ one: position.one.with(index, target), two: position.two });
    }
  }
  return outcomes;
}

export function canTrap(position: Position, board: Board = BOARD): boolean {
  return afterEachMove(position, board).some((after) => after.two.some((pyramid) => isTrapped(pyramid, after, board)));
}
