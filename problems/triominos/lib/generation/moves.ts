import { type Corner, cornersOf } from '../grid.ts';
import { mirrorImage } from '../pieces.ts';
import type { Play } from '../rules.ts';
import type { Table } from './table.ts';

/** One random try at a play of a certain kind. Most tries find none. */
export type Move = (table: Table) => Play | undefined;

function ifUnused(table: Table, play: Play | undefined): Play | undefined {
  return play && !table.isUsed(play.piece) ? play : undefined;
}

function cornersOnSharedEdges(table: Table, play: Play): Corner[] {
  const neighbours = table.filledNeighbours(play.cell).map(cornersOf);
  return play.corners.filter((corner) => neighbours.some((corners) => corners.includes(corner)));
}

/** A corner where the play meets earlier pieces without sharing an edge with any of them. */
function findLoneContact(table: Table, play: Play): Corner | undefined {
  if (!play.corners.every((corner) => table.isTouched(corner))) return undefined;
  const onEdges = cornersOnSharedEdges(table, play);
  return play.corners.find((corner) => !onEdges.includes(corner));
}

function isWrittenAsBefore(table: Table, play: Play): boolean {
  return table.plays.some(({ piece }) => piece === play.piece);
}

/** A new piece close to the others that shares no edge with them. */
function unattached(table: Table): Play | undefined {
  const { x, y } = table.random.pick(table.plays).cell;
  const cell = { x: x + table.random.below(7) - 3, y: y + table.random.below(3) - 1 };
  return table.filledNeighbours(cell).length === 0 ? ifUnused(table, table.proposeAt(cell)) : undefined;
}

export const ordinary: Move = (table) => ifUnused(table, table.proposeAlongside());

export const mirrorOfUsedPiece: Move = (table) => {
  const play = ordinary(table);
  return play && table.isUsed(mirrorImage(play.piece)) ? play : undefined;
};

export const loneContactAgrees: Move = (table) => {
  const play = ordinary(table);
  return play && findLoneContact(table, play) !== undefined ? play : undefined;
};

export const loneContactDisagrees: Move = (table) => {
  const play = table.proposeAlongside();
  const corner = play && findLoneContact(table, play);
  return play && corner !== undefined ? ifUnused(table, table.withOtherDigit(play, corner)) : undefined;
};

export const edgeDisagrees: Move = (table) => {
  const play = table.proposeAlongside();
  return play && ifUnused(table, table.withOtherDigit(play, table.random.pick(cornersOnSharedEdges(table, play))));
};

export const hangsByCorner: Move = (table) => {
  const play = unattached(table);
  return play?.corners.some((corner) => table.isTouched(corner)) ? play : undefined;
};

export const touchesNothing: Move = (table) => {
  const play = unattached(table);
  return play?.corners.some((corner) => table.isTouched(corner)) ? undefined : play;
};

export const repeatsPiece: Move = (table) => {
  const play = table.proposeAlongside();
  return play && isWrittenAsBefore(table, play) ? play : undefined;
};

export const repeatsPieceRotated: Move = (table) => {
  const play = table.proposeAlongside();
  return play && table.isUsed(play.piece) && !isWrittenAsBefore(table, play) ? play : undefined;
};

export const refillsCell: Move = (table) => {
  const play = table.random.pick(table.plays);
  return ifUnused(table, table.withOtherDigit(play, table.random.pick(play.corners)));
};
