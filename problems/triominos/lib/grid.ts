/** N1 is (0, 0); x grows to the east and y to the north, so S1 is (0, -1). */
export interface Cell {
  x: number;
  y: number;
}

/** A point where six cells meet. Equal numbers are the same point. */
export type Corner = number;

export const N1: Cell = { x: 0, y: 0 };

/** Wider than any row that a location can name, so that corners of different rows never get the same number. */
const CORNERS_PER_ROW = 1000;

export function parseLocation(location: string): Cell {
  const [, northOrSouth, row, eastOrWest, column = '0'] = /^([NS])(\d+)(?:([EW])(\d+))?$/.exec(location) ?? [];
  return {
    x: eastOrWest === 'W' ? -Number(column) : Number(column),
    y: northOrSouth === 'S' ? -Number(row) : Number(row) - 1,
  };
}

export function formatLocation({ x, y }: Cell): string {
  const row = y < 0 ? `S${-y}` : `N${y + 1}`;
  if (x === 0) return row;
  return x < 0 ? `${row}W${-x}` : `${row}E${x}`;
}

function pointsUp({ x, y }: Cell): boolean {
  return (x + y) % 2 === 0;
}

/** Clockwise from the apex, the order in which a piece is written. */
export function cornersOf(cell: Cell): Corner[] {
  const bottom = cell.y * CORNERS_PER_ROW + cell.x;
  const top = bottom + CORNERS_PER_ROW;
  return pointsUp(cell) ? [top, bottom + 1, bottom - 1] : [bottom, top - 1, top + 1];
}

export function neighboursOf(cell: Cell): Cell[] {
  const { x, y } = cell;
  return [
    { x: x - 1, y },
    { x: x + 1, y },
    { x, y: pointsUp(cell) ? y - 1 : y + 1 },
  ];
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function areNeighbours(a: Cell, b: Cell): boolean {
  return neighboursOf(a).some((neighbour) => isSameCell(neighbour, b));
}
