import { areNeighbours, type Cell, type Corner, cornersOf, isSameCell, N1, parseLocation } from './grid.ts';
import type { WrittenGame } from './io.ts';
import { isSamePiece, type Piece } from './pieces.ts';

export interface Play {
  cell: Cell;
  piece: Piece;
  /** The corner under each digit of the piece. */
  corners: readonly Corner[];
}

type Rule = (play: Play, earlier: readonly Play[]) => boolean;

export type Rules = Record<'startsAtN1' | 'sharesAnEdge' | 'cornersAgree' | 'pieceIsNew' | 'cellIsEmpty', Rule>;

export function playAt(cell: Cell, piece: Piece): Play {
  return { cell, piece, corners: cornersOf(cell) };
}

export function agreeWhereTheyMeet(a: Play, b: Play): boolean {
  return a.corners.every((corner, index) => {
    const indexInB = b.corners.indexOf(corner);
    return indexInB === -1 || a.piece[index] === b.piece[indexInB];
  });
}

/** The five rules of the statement, in its order. */
export const RULES: Rules = {
  startsAtN1: (play, earlier) => earlier.length > 0 || isSameCell(play.cell, N1),
  sharesAnEdge: (play, earlier) => earlier.length === 0 || earlier.some(({ cell }) => areNeighbours(play.cell, cell)),
  cornersAgree: (play, earlier) => earlier.every((other) => agreeWhereTheyMeet(play, other)),
  pieceIsNew: (play, earlier) => !earlier.some(({ piece }) => isSamePiece(play.piece, piece)),
  cellIsEmpty: (play, earlier) => !earlier.some(({ cell }) => isSameCell(play.cell, cell)),
};

/** Quadratic, but there are only 76 pieces, so even the longest game is decided by its 77th play. */
export function obeys(game: WrittenGame, rules: Rules): boolean {
  const checks = Object.values(rules);
  const earlier: Play[] = [];
  for (const { location, piece } of game) {
    const play = playAt(parseLocation(location), piece);
    if (!checks.every((rule) => rule(play, earlier))) return false;
    earlier.push(play);
  }
  return true;
}
