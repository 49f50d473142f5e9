import type { Criteria } from '../../../common/jobs.ts';
import { roundedScore, shownPoints, type Verdict } from '../../../common/verdict.ts';
import type { Text } from '../../../common/words/say.ts';
import type { Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import type { Contest } from '../contests/contests.ts';
import type { CountedResults } from './counted-results.ts';
import type { SubmissionRecord, TestSetFacts } from './history.ts';
import type { TrailPoint } from './trail.ts';

/** Orders those with equal points, where a better value may earn no more. More of each is better. */
export interface ValueOrder {
  validOutputs: number;
  /** The sum of the values, in which minimised ones count against it. */
  merit: number;
}

/** A contestant's result on a problem. Times are milliseconds since their window for it opened. */
export interface Cell {
  score: number;
  /** Each time that the score rose or fell, and to what. */
  steps: { at: number; score: number }[];
  /** Null under a rule that counts only whole problems. */
  standing: CountedResults | null;
  solvedAt: number | null;
  /** Tries that cost a penalty, or would once the problem is solved. */
  rejected: number;
  pending: number;
  firstPendingAt: number | null;
  /** The penalty, in minutes. */
  penalty: number;
  valueOrder?: ValueOrder;
  /** Under the value rule, the sum of the values that stand. The score then only counts them. */
  value?: number;
  /** For the chart, where `steps` do not tell how the result grew: its value, or else its share of today's score. */
  trail?: TrailPoint[];
  /** Staff's adjustment, which `adjusted` applies last. */
  adjustment?: { score: number; penalty: number };
}

/** Neither amount falls below 0, and only a problem that scores has a penalty. */
export function adjusted(cell: Cell | null): Cell | null {
  if (!cell?.adjustment) return cell;
  const { score, penalty } = cell.adjustment;
  return {
    ...cell,
    score: Math.max(0, cell.score + score),
    steps: cell.steps.map((step) => ({ at: step.at, score: Math.max(0, step.score + score) })),
    penalty: cell.score === 0 ? 0 : Math.max(0, cell.penalty + penalty),
  };
}

export interface Total extends ValueOrder {
  solved: number;
  penalty: number;
  score: number;
  lastGainAt: number;
  value?: number;
}

/** A cell in words. `kind` picks its colour. */
export interface ShownCell {
  kind: 'first' | 'solved' | 'partial' | 'valued' | 'pending' | 'tried' | 'started';
  main: Text;
  small: Text;
}

/** Everybody's results on one problem. */
export interface Field {
  /** How many contestants are ranked, with a result or without. */
  size: number;
  cells(): Cell[];
  bestValues(facts: TestSetFacts): number[];
}

/** Columns by their headings. */
type Columns<Subject, Shown> = Record<string, (subject: Subject) => Shown>;

export type Tuning = Pick<Contest, 'penaltyMinutes' | 'tieBreak'>;

/** All that differs between ways to rank. It is pure: it sees no database, no clock and no freeze. */
export interface Rule {
  /** This rule, adapted to a contest's settings. */
  tunedTo?(settings: Tuning): Rule;
  /** What the tuned `rule` becomes in a contest that has these problems. Its cells stay the same. */
  suitedTo?(rule: Rule, problems: TestSetFacts[]): Rule;
  cell(submissions: SubmissionRecord[], facts: TestSetFacts): Cell;
  /** For scores that depend on others' results: given a problem's cells, returns how to score any cell against them. */
  acrossField?(field: Field): (cell: Cell) => Cell;
  /** Set if a row's penalty is not the sum of its cells'. The cells are not yet adjusted by staff. */
  penaltyOf?(cells: (Cell | null)[]): number;
  /** Negative if `a` ranks higher, and 0 if they share a rank. */
  compare(a: Total, b: Total): number;

  /** Set where there are no points, and rows go by the value itself. */
  byValue?: {
    name: Text;
    /** The row that the targets would have. */
    baseline: Total | null;
  };

  /** What each of a problem's test cases earns, given the best values. */
  pointsByTest(standing: CountedResults, best: number[]): number[];
  /** The most that a test case can earn. Null if there is no maximum. */
  worthOf(criteria: Criteria, facts: TestSetFacts): number | null;

  /** Why the rule cannot go with these settings. */
  refusal(fields: ContestFields): Refusal | null;
  /** What would rank wrongly on a problem. Each follows the problem's title. */
  warnings(facts: TestSetFacts): string[];

  /** What staff can add to or take from. */
  adjusts: 'score' | 'penalty' | null;
  /** Wrong outputs cost nothing, so each test case takes only so many. */
  capsOutputs: boolean;
  /** The cap if the organiser sets none. A problem whose outputs are to be improved has no cap. */
  defaultCap: number | null;
  /** Test groups score as their problem says, rather than by their sums. */
  combinesGroups: boolean;
  /** Test cases earn points, which pages show, and a solved problem may yet be bettered. */
  scoresTestCases: boolean;

  /** The scoreboard's columns before the problems. `decimals` are those of the rows that are shown together. */
  totals: { heading: Text; of(total: Total, decimals: number): Text }[];
  showCell(cell: Cell, isFirstSolve: boolean, decimals: number): ShownCell;
  /** The badge beside the problem's title. */
  showOwnCell(cell: Cell): { kind: Verdict | ''; text: Text };
  /** `progress` describes a chart of the leaders. Without it, there is none. */
  words: { choice: string } & Record<'goal' | 'legend' | 'explanation' | 'progress', Text>;

  /** The CSV's own columns, for a row and for each of its problems. */
  exported: { totals: Columns<Total, number | ''>; cell: Columns<Cell | null, number | ''> };
  /** How followers of the event feed are to rank. */
  feed: { type: 'pass-fail'; penaltyMinutes: number } | { type: 'score' };
}

/** The one place where shares of points are rounded for ranking, so that a third ties with two sixths. */
export function totalOf(cells: (Cell | null)[]): Total {
  const total: Total = { solved: 0, penalty: 0, score: 0, lastGainAt: 0, validOutputs: 0, merit: 0 };
  for (const cell of cells) {
    if (!cell) continue;
    const lastGain = cell.steps.findLast(({ score }, index) => score > (cell.steps[index - 1]?.score ?? 0));
    total.solved += Number(cell.solvedAt !== null);
    total.penalty += cell.penalty;
    total.score += cell.score;
    total.validOutputs += cell.valueOrder?.validOutputs ?? 0;
    total.merit += cell.valueOrder?.merit ?? 0;
    if (cell.value !== undefined) total.value = (total.value ?? 0) + cell.value;
    total.lastGainAt = Math.max(total.lastGainAt, lastGain?.at ?? 0);
  }
  total.score = roundedScore(total.score);
  // The order in which values were added up must not break a tie.
  if (total.value === undefined && !Number.isInteger(total.merit)) total.merit = Number(total.merit.toPrecision(14));
  return total;
}

/** A row's or a cell's mark, as scripts and spreadsheets get it. Null for one that has no value to rank by. */
export const markOf = (rule: Rule, marked: Pick<Total, 'score' | 'value'> | null): number | null =>
  rule.byValue ? (marked?.value ?? null) : shownPoints(marked?.score ?? 0);

/** Orders by points, and breaks ties by value. */
export const byPoints = (a: Total, b: Total): number =>
  b.score - a.score || b.validOutputs - a.validOutputs || b.merit - a.merit;
