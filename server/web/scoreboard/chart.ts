import { duration } from '../../../common/format.ts';
import { compactScore } from '../../../common/words/quantities.ts';
import type { Text } from '../../../common/words/say.ts';
import type { Row } from '../../domain/standings/board.ts';

const LEADERS = 6;
const MAX_POINTS = 200;
/** Where the lines lie in the template's SVG. */
const PLOT = { left: 70, right: 765, top: 16, bottom: 216 };

export interface Chart {
  /** `axis` and `path` are SVG paths. `x` and `y` place a label. */
  scoreTicks: { label: Text; axis: string; x: number; y: number }[];
  timeTicks: { label: string; x: number }[];
  lines: { name: string; colour: number; path: string }[];
}

function totalsOverTime({ cells }: Row): { at: number; score: number }[] {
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
  const until = (Math.floor((lastGain * 1.05) / 240_000) + 1) * 240_000;
  const highest = Math.max(...leaders.map(({ score }) => score));
  const { left, right, top, bottom } = PLOT;
  const x = (at: number): number => Math.round(left + (at / until) * (right - left));
  const y = (score: number): number => Math.round(bottom - (score / highest) * (bottom - top));
  return {
    scoreTicks: [0, highest].map((score) => ({
      label: compactScore(score),
      axis: `M${left} ${y(score)}H${right}`,
      x: left - 8,
      y: y(score) + 4,
    })),
    timeTicks: [0, 1, 2, 3, 4].map((quarter) => {
      const at = (until * quarter) / 4;
      return { label: duration(at).slice(0, -3), x: x(at) };
    }),
    lines: leaders.map((row, index) => {
      // Each line lies a little below the one before it, so that equal scores do not hide each other.
      const steps = totalsOverTime(row).map(({ at, score }) => `H${x(at)}V${y(score) + index}`);
      return { name: nameOf(row), colour: index, path: `M${left} ${bottom}${steps.join('')}H${right}` };
    }),
  };
}
