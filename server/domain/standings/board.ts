import { countWhile } from '../../../common/count-while.ts';
import { getOrInsert } from '../../../common/maps.ts';
import type { Contestant } from '../contests/contestants.ts';
import { bestAfter, bestValues } from './counted-results.ts';
import type { TestSetFacts } from './history.ts';
import { adjusted, type Cell, type Rule, type Total, totalOf } from './rule.ts';

export type Entrant = Pick<Contestant, 'id' | 'username' | 'name' | 'affiliation'> & {
  group?: string | undefined;
  members?: string[] | undefined;
};

/** Never changed once made, so that what is derived from it can be remembered. */
export interface Row extends Entrant, Total {
  /** In the order of the contest's problems; null where nothing was sent. */
  cells: (Cell | null)[];
  /** The cells before the rule's step across the field. */
  ownCells: (Cell | null)[];
}

export interface ProblemTotal {
  solved: number;
  tried: number;
  /** When the problem was first solved; null while nobody has, or an earlier try is still pending. */
  firstSolvedAt: number | null;
}

const MAX_NEWCOMERS = 500;

const names = new Intl.Collator('en-US');
export const byName = (a: Entrant, b: Entrant): number =>
  names.compare(a.name, b.name) || Number(a.username > b.username) - Number(a.username < b.username);
const namesOf = ({ name, affiliation }: Entrant): string => `${name}\n${affiliation}`.toLowerCase();

/** Standings, kept in order as rows come and go. The result does not depend on the order in which they do. */
export class Board {
  /** Rises whenever the rows' affiliations or groups may have changed. */
  affiliationsVersion = 0;
  private ordered: Row[] = [];
  /** New rows are put in order many at a time, as each would move half of the others. */
  private readonly newcomers: Row[] = [];
  /** A row has changed under a rule by which that may change every other. */
  private isUnsettled: boolean;
  private readonly byUsername = new Map<string, Row>();
  private bearers = new Map<string, number>();
  /** The full board, if this one has only some of its rows. */
  private whole: Board | null = null;
  private steps: (((cell: Cell) => Cell) | undefined)[] = [];
  /** The best values by problem, cached on first use. */
  private readonly best = new Map<number, number[]>();
  private readonly totals: (ProblemTotal | null)[];

  constructor(
    readonly rule: Rule,
    problems: number,
  ) {
    this.totals = Array.from({ length: problems }, () => null);
    // Even an empty board has a step across the field, which hidden contestants' marks go through.
    this.isUnsettled = rule.acrossField !== undefined;
  }

  get rows(): readonly Row[] {
    this.settle();
    return this.ordered;
  }

  /** The board of the whole contest, which may be this one. */
  get full(): Board {
    return this.whole ?? this;
  }

  rowOf(username: string): Row | undefined {
    this.settle();
    return this.byUsername.get(username);
  }

  /** Unlike `rowOf`, this method does not put the board in order first. */
  hasRow(username: string, id: number): boolean {
    return this.byUsername.get(username)?.id === id;
  }

  /** Rows that tie share a rank, and the next ranks are skipped. */
  rankOf(row: Total): number {
    return this.countWhile((other) => this.rule.compare(other, row) < 0) + 1;
  }

  positionOf(row: Row): number {
    return this.countWhile((other) => this.displayOrder(other, row) < 0);
  }

  set(entrant: Entrant, ownCells: (Cell | null)[]): void {
    this.replace(entrant.username, rowFor(this.rule, entrant, ownCells, ownCells));
  }

  delete(username: string): void {
    this.replace(username, undefined);
  }

  /** A board of some of these rows, ranked among themselves. Points and best values stay those of the full board. */
  only(isWanted: (row: Row) => boolean): Board {
    const part = new Board(this.rule, this.totals.length);
    part.ordered = this.rows.filter(isWanted);
    for (const row of part.ordered) part.byUsername.set(row.username, row);
    part.whole = this;
    part.steps = this.steps;
    part.bearers = this.bearers;
    part.isUnsettled = false;
    return part;
  }

  problemTotal(index: number): ProblemTotal {
    this.totals[index] ??= this.sumUp(index);
    return this.totals[index];
  }

  /** Scores a cell of this problem against the board's, under a rule that takes a step across the field. */
  fieldStep(index: number): ((cell: Cell) => Cell) | undefined {
    this.settle();
    return this.steps[index];
  }

  /** Scores the cells of somebody who has no row against the board's. */
  laidOver(ownCells: Row['cells']): Row['cells'] {
    return ownCells.map((cell, index) => adjusted(cell && (this.fieldStep(index)?.(cell) ?? cell)));
  }

  bestValues(index: number, facts: TestSetFacts): number[] {
    if (this.whole) return this.whole.bestValues(index, facts);
    return getOrInsert(this.best, index, () => bestValues(facts, this.cellsAt(index)));
  }

  /** Whether another row has the same name and affiliation. */
  hasNamesake(row: Row): boolean {
    return (this.bearers.get(namesOf(row)) ?? 0) > 1;
  }

  isFirstSolve({ cells }: Row, index: number): boolean {
    const solvedAt = cells[index]?.solvedAt ?? null;
    return solvedAt !== null && solvedAt === this.problemTotal(index).firstSolvedAt;
  }

  private cellsAt(index: number): Cell[] {
    return [...this.byUsername.values()].flatMap(({ ownCells }) => ownCells[index] ?? []);
  }

  private replace(username: string, row: Row | undefined): void {
    const before = this.byUsername.get(username);
    if (before?.affiliation !== row?.affiliation || before?.group !== row?.group) this.affiliationsVersion += 1;
    if (before?.name !== row?.name || before?.affiliation !== row?.affiliation) {
      if (before) this.bearers.set(namesOf(before), (this.bearers.get(namesOf(before)) ?? 1) - 1);
      if (row) this.bearers.set(namesOf(row), (this.bearers.get(namesOf(row)) ?? 0) + 1);
    }
    if (row) this.byUsername.set(username, row);
    else this.byUsername.delete(username);
    for (const [index, best] of this.best) {
      const after = bestAfter(best, before?.ownCells[index]?.standing, row?.ownCells[index]?.standing);
      if (after) this.best.set(index, after);
      else this.best.delete(index);
    }
    this.totals.forEach((total, index) => {
      this.totals[index] = total && totalAfter(total, before?.cells[index] ?? null, row?.cells[index] ?? null);
    });
    this.isUnsettled = this.rule.acrossField !== undefined;
    if (this.isUnsettled) return;
    if (before) {
      const position = this.positionOf(before);
      this.ordered.splice(position, 1);
      if (row) this.ordered.splice(this.positionOf(row), 0, row);
    } else if (row && this.newcomers.push(row) >= MAX_NEWCOMERS) this.settle();
  }

  private mergeNewcomers(): void {
    const newcomers = this.newcomers.splice(0).sort((a, b) => this.displayOrder(a, b));
    const { ordered } = this;
    const positions = newcomers.map((row) => this.positionOf(row));
    let from = ordered.length;
    let to = ordered.push(...newcomers);
    for (const row of newcomers.reverse()) {
      for (const position = positions.pop() as number; from > position; ) ordered[--to] = ordered[--from] as Row;
      ordered[--to] = row;
    }
  }

  /** Puts the board in order. Reading the board does this too. */
  settle(): void {
    if (this.newcomers.length > 0) this.mergeNewcomers();
    if (!this.isUnsettled) return;
    this.isUnsettled = false;
    const rows = [...this.byUsername.values()];
    this.steps = this.totals.map((_, index) =>
      this.rule.acrossField?.({
        size: rows.length,
        cells: () => this.cellsAt(index),
        bestValues: (facts) => this.bestValues(index, facts),
      }),
    );
    const rescored = (cell: Cell | null, index: number): Cell | null => cell && (this.steps[index]?.(cell) ?? cell);
    this.ordered = rows.map((row) => rowFor(this.rule, row, row.ownCells, row.ownCells.map(rescored)));
    this.ordered.sort((a, b) => this.displayOrder(a, b));
    // The map is refilled in order, so that the next sort has little to do.
    this.byUsername.clear();
    for (const row of this.ordered) this.byUsername.set(row.username, row);
  }

  private sumUp(index: number): ProblemTotal {
    const total = { solved: 0, tried: 0 };
    let firstSolve = Number.POSITIVE_INFINITY;
    let firstPending = Number.POSITIVE_INFINITY;
    for (const { cells } of this.rows) {
      const cell = cells[index];
      if (!cell) continue;
      total.tried += 1;
      total.solved += Number(cell.solvedAt !== null);
      firstSolve = Math.min(firstSolve, cell.solvedAt ?? firstSolve);
      firstPending = Math.min(firstPending, cell.firstPendingAt ?? firstPending);
    }
    return { ...total, firstSolvedAt: total.solved > 0 && firstSolve <= firstPending ? firstSolve : null };
  }

  private displayOrder(a: Row, b: Row): number {
    return this.rule.compare(a, b) || byName(a, b);
  }

  private countWhile(passes: (row: Row) => boolean): number {
    const { rows } = this;
    return countWhile(rows.length, (place) => passes(rows[place] as Row));
  }
}

function rowFor(
  rule: Rule,
  { id, username, name, affiliation, group, members }: Entrant,
  ownCells: Row['cells'],
  scored: Row['cells'],
): Row {
  const cells = scored.some((cell) => cell?.adjustment) ? scored.map(adjusted) : scored;
  return {
    id,
    username,
    name,
    affiliation,
    group,
    members,
    ownCells,
    cells,
    ...totalOf(cells),
    ...(rule.penaltyOf && { penalty: rule.penaltyOf(scored) }),
  };
}

/** A problem's total after one cell changes. Null if the first solve may have changed, which needs a recount. */
function totalAfter(total: ProblemTotal, before: Cell | null, after: Cell | null): ProblemTotal | null {
  const isSame = before?.solvedAt === after?.solvedAt && before?.firstPendingAt === after?.firstPendingAt;
  const times = [before, after].flatMap((cell) => [cell?.solvedAt ?? [], cell?.firstPendingAt ?? []].flat());
  if (!isSame && times.some((at) => at <= (total.firstSolvedAt ?? at))) return null;
  const isSolved = (cell: Cell | null): number => Number(cell !== null && cell.solvedAt !== null);
  return {
    solved: total.solved + isSolved(after) - isSolved(before),
    tried: total.tried + Number(after !== null) - Number(before !== null),
    firstSolvedAt: total.firstSolvedAt,
  };
}
