// Never compares two plays. It draws each triangle in the plane and remembers what has been drawn at each point.
import { answerEachGame, type WrittenGame } from '../../lib/io.ts';

/** Of a triangle whose corners lie at distance 1 from its centre. */
const HEIGHT = 1.5;
const HALF_SIDE = Math.sqrt(3) / 2;

interface Triangle {
  centreX: number;
  centreY: number;
  apexAngle: number;
}

function stepsTowards(direction: string, location: string): number {
  const at = location.indexOf(direction);
  return at === -1 ? 0 : Number.parseInt(location.slice(at + 1), 10);
}

/** The origin is the middle of the edge between N1 and S1. */
function triangleAt(location: string): Triangle {
  const columns = stepsTowards('E', location) - stepsTowards('W', location);
  const rowsFromN1 = Math.max(stepsTowards('N', location) - 1, 0) - stepsTowards('S', location);
  const apexAngle = Math.PI / 2 + (columns + rowsFromN1) * Math.PI;
  const apexY = (rowsFromN1 + (1 + Math.sin(apexAngle)) / 2) * HEIGHT;
  return { centreX: columns * HALF_SIDE, centreY: apexY - Math.sin(apexAngle), apexAngle };
}

/**
 * Names the three points at `radius` from the centre, clockwise from the apex: corners at 1, middles of edges at -0.5.
 * All of them lie on a grid of quarter sides and half heights, so rounding to it removes any floating-point error.
 */
function pointsAround({ centreX, centreY, apexAngle }: Triangle, radius: number): number[] {
  return [0, 1, 2].map((thirds) => {
    const angle = apexAngle - (thirds * 2 * Math.PI) / 3;
    const x = Math.round((centreX + radius * Math.cos(angle)) / (HALF_SIDE / 2));
    const y = Math.round((centreY + radius * Math.sin(angle)) / (HEIGHT / 2));
    return x * 10_000 + y;
  });
}

function smallestRotation([a, b, c]: string): number {
  return Math.min(Number(`${a}${b}${c}`), Number(`${b}${c}${a}`), Number(`${c}${a}${b}`));
}

/** A cell filled twice needs no check of its own: either a corner disagrees or the piece is the same. */
function isValid(game: WrittenGame): boolean {
  if (new Set(game.map(({ piece }) => smallestRotation(piece))).size < game.length) return false;
  const drawnEdges = new Set<number>();
  const drawnDigits = new Map<number, string>();
  return game.every(({ location, piece }, turn) => {
    const triangle = triangleAt(location);
    const edges = pointsAround(triangle, -0.5);
    const isAttached = turn === 0 ? location === 'N1' : edges.some((edge) => drawnEdges.has(edge));
    for (const edge of edges) drawnEdges.add(edge);
    for (const [index, corner] of pointsAround(triangle, 1).entries()) {
      if (!drawnDigits.has(corner)) drawnDigits.set(corner, piece.charAt(index));
      if (drawnDigits.get(corner) !== piece.charAt(index)) return false;
    }
    return isAttached;
  });
}

await answerEachGame(isValid);
