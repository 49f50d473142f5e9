/** Three digits, clockwise from the apex. */
export type Piece = string;

export function isSamePiece(a: Piece, b: Piece): boolean {
  // Writing a piece twice spells out all of its rotations.
  return (a + a).includes(b);
}

export function mirrorImage(piece: Piece): Piece {
  return [...piece].reverse().join('');
}
