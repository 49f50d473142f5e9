import type { Row } from '../../domain/standings/board.ts';

const LEADERS = 6;
const MAX_POINTS = 200;

export interface Chart {
  /** The ends of the axes: milliseconds since the start, and score. */
  until: number;
  highest: number;
  lines: { name: string; points: { at: number; score: number }[] }[];
}

function totalsOverTime({ cells }: Row): Chart['lines'][number]['points'] {
  const gains = cells.flatMap(
    (cell) =>
      cell?.steps.map(({ at, score }, index) => ({ at, gain: score - (cell.steps[index - 1]?.score ?? 0) })) ?? [],
  );
  let score = 0;
  const points = gains
    .sort((a, b) => a.at - b.at)
    .map(({ at, gain }) => {
      score += gain;
      return { at, score };
    });
  const every = Math.ceil(points.length / MAX_POINTS);
  return points.filter((_, index) => (points.length - 1 - index) % every === 0);
}

/** The leaders' scores over time. It is made from their rows alone, so it shows nothing that the board does not. */
export function chartOf(rows: readonly Row[]): Chart | null {
  const leaders = rows.slice(0, LEADERS).filter(({ score }) => score > 0);
  if (leaders.length === 0) return null;
  const lastGain = Math.max(...leaders.map(({ lastGainAt }) => lastGainAt));
  const nameOf = (row: Row): string =>
    leaders.some((other) => other !== row && other.name === row.name) ? `${row.name} (${row.username})` : row.name;
  return {
    until: (Math.floor((lastGain * 1.05) / 240_000) + 1) * 240_000,
    highest: Math.max(...leaders.map(({ score }) => score)),
    lines: leaders.map((row) => ({ name: nameOf(row), points: totalsOverTime(row) })),
  };
}
