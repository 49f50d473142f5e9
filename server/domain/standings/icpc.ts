import { POINT } from '../../../common/verdict.ts';
import type { Cell, Rule } from './rule.ts';
import { foldTries, type Try } from './tries.ts';

export const PENALTY_MINUTES = 20;

/** Each time is rounded down before any are added. */
export const minuteOf = (ms: number): number => Math.floor(ms / 60_000);

/** `tries` are in order of time. Whatever follows the first solve changes nothing. */
export function icpcCell(tries: Try[], penaltyMinutes: number): Cell {
  const solve = tries.find(({ kind }) => kind === 'solved');
  const earlier = solve ? tries.slice(0, tries.indexOf(solve)) : tries;
  const rejected = earlier.filter(({ kind }) => kind === 'penalty').length;
  const pending = earlier.filter(({ kind }) => kind === 'pending');
  return {
    solvedAt: solve?.at ?? null,
    rejected,
    pending: pending.length,
    firstPendingAt: pending[0]?.at ?? null,
    penalty: solve ? minuteOf(solve.at) + rejected * penaltyMinutes : 0,
    steps: solve ? [{ at: solve.at, score: POINT }] : [],
  };
}

export const icpc: Rule = {
  cell: (submissions, facts) => icpcCell(foldTries(submissions, facts), PENALTY_MINUTES),
  compare: (a, b) => b.solved - a.solved || a.penalty - b.penalty || minuteOf(a.lastGainAt) - minuteOf(b.lastGainAt),
  explanation:
    'Ranked by problems solved, then by less penalty, then by the earlier last solve. The penalty for a solved ' +
    `problem is the minute of the solve, plus ${PENALTY_MINUTES} for each wrong try before it.`,
};
