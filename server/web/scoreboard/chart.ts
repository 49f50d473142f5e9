import { duration } from '../../../common/format.ts';
import { nameAndUsername } from '../../../common/team-usernames.ts';
import { POINT } from '../../../common/verdict.ts';
import { compactValue } from '../../../common/words/quantities.ts';
import { joined, type Text } from '../../../common/words/say.ts';
import type { Row } from '../../domain/standings/board.ts';
import type { Cell } from '../../domain/standings/rule.ts';
import { type TrailPoint, thinned } from '../../domain/standings/trail.ts';
import { raceRange } from './chart-range.ts';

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

function scoresOverTime(cell: Cell | null): TrailPoint[] {
  if (cell?.trail?.length) return cell.trail.map(({ at, level }) => ({ at, level: level * cell.score }));
  return cell?.steps.map(({ at, score }) => ({ at, level: score })) ?? [];
}

function totalsOverTime({ cells }: Row): TrailPoint[] {
  const gains = cells
    .map(scoresOverTime)
    .flatMap((points) => points.map(({ at, level }, index) => ({ at, gain: level - (points[index - 1]?.level ?? 0) })));
  let level = 0;
  const points = gains
    .sort((a, b) => a.at - b.at)
    .map(({ at, gain }) => {
      level += gain;
      return { at, level };
    });
  return thinned(points, MAX_POINTS);
}

/** The leaders' scores or values over time. It is made from their rows alone, so it shows nothing that the board does not. */
export function chartOf(rows: readonly Row[], isByValue: boolean): Chart | null {
  const leaders = rows
    .slice(0, LEADERS)
    .filter(({ score, validOutputs }) => score > 0 && (!isByValue || validOutputs === rows[0]?.validOutputs));
  const lines = leaders.map((row) => (isByValue ? (row.cells[0]?.trail ?? []) : totalsOverTime(row)));
  if (lines.flat().length === 0) return null;
  const sign = isByValue && leaders[0]?.cells[0]?.standing?.facts.objective === 'min' ? -1 : 1;
  // A level's merit is in points or values, and higher is better. Scores start from 0.
  const meritOf = (level: number): number => (isByValue ? sign * level : level / POINT);
  const merits = lines.map((line) => [...(isByValue ? [] : [0]), ...line.map(({ level }) => meritOf(level))]);
  const lastGain = Math.max(...leaders.map(({ lastGainAt }) => lastGainAt));
  const nameOf = (row: Row): string =>
    leaders.some((other) => other !== row && other.name === row.name)
      ? nameAndUsername(row.name, row.username)
      : row.name;
  const until = (Math.floor((lastGain * 1.05) / 240_000) + 1) * 240_000;
  const [lowest, highest] = raceRange(merits);
  // What is worse than the axis reaches runs along its bottom.
  const beyond = merits.flat().some((merit) => merit < lowest) && (sign === 1 ? '≤' : '≥');
  const { left, right, top, bottom } = PLOT;
  const x = (at: number): number => Math.round(left + (at / until) * (right - left));
  const y = (merit: number): number =>
    Math.round(top + Math.min(1, (highest - merit) / (highest - lowest)) * (bottom - top));
  return {
    scoreTicks: [lowest, highest].map((merit) => ({
      label: joined([merit === lowest && beyond, compactValue(sign * merit || 0)], ''),
      axis: `M${left} ${y(merit)}H${right}`,
      x: left - 8,
      y: y(merit) + 4,
    })),
    timeTicks: [0, 1, 2, 3, 4].map((quarter) => {
      const at = (until * quarter) / 4;
      return { label: duration(at).slice(0, -3), x: x(at) };
    }),
    lines: leaders.map((row, index) => {
      // Each line lies a little below the one before it, so that equal scores do not hide each other.
      const points = (lines[index] ?? []).map(({ at, level }) => [x(at), y(meritOf(level)) + index]);
      const start = isByValue ? points[0]?.join(' ') : `${left} ${bottom}`;
      const steps = points.map(([across, down]) => `H${across}V${down}`);
      return { name: nameOf(row), colour: index, path: `M${start}${steps.join('')}H${right}` };
    }),
  };
}
