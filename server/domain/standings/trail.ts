// How a result grew, where its score depends on others' results or is a value. A board holds one for every cell.

const MAX_POINTS = 24;

export interface TrailPoint {
  at: number;
  level: number;
}

/** At most `most` of these, evenly spread, and always the last. */
export function thinned<Point>(points: Point[], most = MAX_POINTS): Point[] {
  const every = Math.ceil(points.length / most);
  return points.filter((_, index) => (points.length - 1 - index) % every === 0);
}

/** Gives each level as a share of the last. */
export function inShares(points: TrailPoint[]): TrailPoint[] {
  const last = points.at(-1)?.level ?? 0;
  return last > 0 ? thinned(points).map(({ at, level }) => ({ at, level: level / last })) : [];
}
