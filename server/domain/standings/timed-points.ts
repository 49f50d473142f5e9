// The points rule, with ties broken by a penalty of time.

import { joined, say } from '../../../common/words/say.ts';
import { minuteOf, penaltyColumn } from './icpc.ts';
import { byPoints, type Cell, type Rule, type Tuning, totalOf } from './rule.ts';
import { foldTries } from './tries.ts';

export function withPenalty(plain: Rule, { tieBreak, penaltyMinutes }: Tuning): Rule {
  const timeOf = (cell: Cell | null): number => (cell?.score ? minuteOf(totalOf([cell]).lastGainAt) : 0);
  const time =
    tieBreak === 'time-sum'
      ? say('the sum of the minutes at which each problem last gained')
      : say('the minute of the last gain');
  const explanation =
    penaltyMinutes > 0
      ? say('Ranked by points, then by less penalty: {time}, plus {minutes} for each wrong try before a gain.', {
          time,
          minutes: penaltyMinutes,
        })
      : say('Ranked by points, then by less penalty: {time}.', { time });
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
    compare: (a, b) => byPoints(a, b) || a.penalty - b.penalty || a.lastGainAt - b.lastGainAt,
    totals: [...plain.totals, penaltyColumn],
    showCell(cell, isFirstSolve, decimals) {
      const shown = plain.showCell(cell, isFirstSolve, decimals);
      const parts = [
        cell.score > 0 && say('minute {minute}', { minute: timeOf(cell) }),
        cell.rejected > 0 && `✗${cell.rejected}`,
      ];
      return { ...shown, small: shown.small || joined(parts, ' ') };
    },
    words: {
      ...plain.words,
      explanation: joined([
        explanation,
        say('If the penalty is equal too, the earlier last improvement ranks higher.'),
      ]),
    },
    exported: { ...plain.exported, totals: { ...plain.exported.totals, penalty: ({ penalty }) => penalty } },
  };
}
