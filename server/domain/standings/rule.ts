import { roundedScore } from '../../../common/verdict.ts';
import type { Sent, TestSetFacts } from './history.ts';

/** One contestant on one problem. Times are milliseconds since the contest's start. */
export interface Cell {
  solvedAt: number | null;
  /** Tries that cost a penalty, or would once the problem is solved. */
  rejected: number;
  pending: number;
  firstPendingAt: number | null;
  /** In minutes. */
  penalty: number;
  /** Each time the score rose, and to what. */
  steps: { at: number; score: number }[];
}

export interface Total {
  solved: number;
  penalty: number;
  score: number;
  lastGainAt: number;
}

/** A way to score and order contestants. It is pure: it sees no database, no clock and no freeze. */
export interface Rule {
  cell(submissions: Sent[], facts: TestSetFacts): Cell;
  /** Negative if `a` ranks higher, and 0 if they share a rank. */
  compare(a: Total, b: Total): number;
  /** For the foot of the scoreboard. */
  explanation: string;
}

export function scoreOf(cell: Cell | null): number {
  return cell?.steps.at(-1)?.score ?? 0;
}

/** The one place where shares of points are rounded for ranking, so that a third ties with two sixths. */
export function totalOf(cells: (Cell | null)[]): Total {
  const total = { solved: 0, penalty: 0, score: 0, lastGainAt: 0 };
  for (const cell of cells) {
    if (!cell) continue;
    total.solved += Number(cell.solvedAt !== null);
    total.penalty += cell.penalty;
    total.score += scoreOf(cell);
    total.lastGainAt = Math.max(total.lastGainAt, cell.steps.at(-1)?.at ?? 0);
  }
  return { ...total, score: roundedScore(total.score) };
}
