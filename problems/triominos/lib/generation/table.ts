import type { Random } from '#lib/random.ts';
import { type Cell, type Corner, cornersOf, N1, neighboursOf } from '../grid.ts';
import type { Piece } from '../pieces.ts';
import { type Play, playAt } from '../rules.ts';

const DIGITS = [...'012345'];

function keyOf({ x, y }: Cell): number {
  return y * 1000 + x;
}

/** A game being built. It proposes random plays, and takes whatever play it is given, legal or not. */
export class Table {
  readonly plays: Play[] = [];
  readonly random: Random;
  readonly #filledCells = new Set<number>();
  readonly #usedPieces = new Set<Piece>();
  readonly #digits = new Map<Corner, string>();
  /** Later plays avoid a corner whose pieces disagree, so that the game has just the one flaw. */
  readonly #disputedCorners = new Set<Corner>();
  /** The game grows this way, so that some games reach rows and columns with two-digit numbers. */
  readonly #heading: Cell;
  #front: Cell = N1;

  constructor(random: Random) {
    this.random = random;
    this.#heading = { x: random.below(3) - 1, y: random.below(3) - 1 };
    this.place(this.#matchingPlay(N1));
  }

  place(play: Play): void {
    const { cell, piece, corners } = play;
    this.plays.push(play);
    this.#filledCells.add(keyOf(cell));
    for (const [index, corner] of corners.entries()) {
      this.#usedPieces.add(piece.slice(index) + piece.slice(0, index));
      if (this.isTouched(corner) && this.#digits.get(corner) !== piece[index]) this.#disputedCorners.add(corner);
      this.#digits.set(corner, piece.charAt(index));
    }
    const advance = (cell.x - this.#front.x) * this.#heading.x + (cell.y - this.#front.y) * this.#heading.y;
    if (advance >= 0) this.#front = cell;
  }

  isUsed(piece: Piece): boolean {
    return this.#usedPieces.has(piece);
  }

  isTouched(corner: Corner): boolean {
    return this.#digits.has(corner);
  }

  filledNeighbours(cell: Cell): Cell[] {
    return neighboursOf(cell).filter((neighbour) => this.#filledCells.has(keyOf(neighbour)));
  }

  /** A play at `cell` whose corners agree with the table, if the cell is open. Its piece may be a used one. */
  proposeAt(cell: Cell): Play | undefined {
    if (this.#filledCells.has(keyOf(cell))) return undefined;
    const play = this.#matchingPlay(cell);
    return play.corners.some((corner) => this.#disputedCorners.has(corner)) ? undefined : play;
  }

  /** Like `proposeAt`, for a random cell that shares an edge with a played piece. */
  proposeAlongside(): Play | undefined {
    const anchor = this.random.below(2) === 0 ? this.#front : this.random.pick(this.plays).cell;
    return this.proposeAt(this.random.pick(neighboursOf(anchor)));
  }

  withOtherDigit(play: Play, corner: Corner): Play {
    const index = play.corners.indexOf(corner);
    const digit = this.random.pick(DIGITS.filter((other) => other !== play.piece[index]));
    return playAt(play.cell, [...play.piece].with(index, digit).join(''));
  }

  #matchingPlay(cell: Cell): Play {
    const corners = cornersOf(cell);
    const piece = corners.reduce(
      (digits, corner) => digits + (this.#digits.get(corner) ?? this.random.pick(DIGITS)),
      '',
    );
    return { cell, piece, corners };
  }
}
