export type Cell = number;

/** The neighbours of each cell. */
export type Board = ReadonlyMap<Cell, readonly Cell[]>;

export const CELL_COUNT = 54;

const ROW_LENGTHS = [7, 9, 11, 11, 9, 7];

interface Triangle {
  cell: Cell;
  row: number;
  /** Counted from the middle of the row, so that a column is a vertical line. */
  column: number;
}

function layOutTriangles(): Triangle[] {
  const places = ROW_LENGTHS.flatMap((length, row) =>
    Array.from({ length }, (_, index) => ({ row, column: index - (length - 1) / 2 })),
  );
  return places.map((place, index) => ({ cell: index + 1, ...place }));
}

function shareAnEdge(a: Triangle, b: Triangle): boolean {
  if (a.row === b.row) return Math.abs(a.column - b.column) === 1;
  const pointsUp = (a.row + a.column) % 2 !== 0;
  return b.column === a.column && b.row === a.row + (pointsUp ? 1 : -1);
}

const TRIANGLES = layOutTriangles();

export const BOARD: Board = new Map(
  TRIANGLES.map((triangle) => [
    triangle.cell,
    TRIANGLES.filter((other) => shareAnEdge(triangle, other)).map((other) => other.cell),
  ]),
);
