// The points rule, with ties broken by a penalty of time.
import * as format from '../../../common/format.ts';
import { minuteOf } from './icpc.ts';
import type { Cell, Rule, Tuning } from './rule.ts';
import { totalOf } from './rule.ts';
import { foldTries } from './tries.ts';

export function withPenalty(plain: Rule, { tieBreak, penaltyMinutes }: Tuning): Rule {
  const timeOf = (cell: Cell | null): number => (cell?.score ? minuteOf(totalOf([cell]).lastGainAt) : 0);
  const time =
    tieBreak === 'time-sum'
      ? 'the sum of the minutes at which each problem last gained'
      : 'the minute of the last gain';
  const tries = penaltyMinutes > 0 ? `, plus ${penaltyMinutes} for each wrong try before a gain` : '';
  return {
    ...plain,
    cell(submissions, facts) {
      const cell = plain.cell(submissions, facts);
      const until = cell.score > 0 ? totalOf([cell]).lastGainAt : Number.POSITIVE_INFINITY;
      const gains = new Set(cell.steps.map(({ at }) => at));
      const rejected = foldTries(submissions, facts).filter(
        ({ kind, at }) => kind === 'penalty' && at < until && !gains.has(at),
      ).length;
      return { ...cell, rejected, penalty: cell.score > 0 ? timeOf(cell) + rejected * penaltyMinutes : 0 };
    },
    ...(tieBreak === 'last-time' && {
      penaltyOf: (cells) =>
        cells.reduce((sum, cell) => sum + (cell?.penalty ?? 0) - timeOf(cell), Math.max(0, ...cells.map(timeOf))),
    }),
    compare: (a, b) => b.score - a.score || a.penalty - b.penalty || a.lastGainAt - b.lastGainAt,
    totals: { ...plain.totals, Penalty: ({ penalty }) => format.number(penalty) },
    showCell(cell, isFirstSolve) {
      const shown = plain.showCell(cell, isFirstSolve);
      const parts = [cell.score > 0 && `minute ${timeOf(cell)}`, cell.rejected > 0 && `✗${cell.rejected}`];
      return { ...shown, small: shown.small || parts.filter(Boolean).join(' ') };
    },
    words: { ...plain.words, explanation: `Ranked by points, then by less penalty: ${time}${tries}.` },
    exported: { ...plain.exported, totals: { ...plain.exported.totals, penalty: ({ penalty }) => penalty } },
  };
}
