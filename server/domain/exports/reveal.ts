import { isDeepStrictEqual } from 'node:util';
import { inSlices } from '../../base/in-slices.ts';
import { Board, type Row } from '../standings/board.ts';
import { type Cell, totalOf } from '../standings/rule.ts';

interface RevealStep {
  /** The row in focus, counting from 0 at the top. */
  at: number;
  /** The id of that row's contestant. */
  id: number;
  /** The row's final place, which a tie among the rows above it may hide for now. */
  place: number;
  /** The cell that is opened, or else the whole row, and where the row then goes; null where its place is final. */
  opened: { problem: number | null; row: Row; to: number; ranks: number[] } | null;
}

export interface Reveal {
  rows: Row[];
  ranks: number[];
  steps: RevealStep[];
}

/** Goes from the public board to the final one, from the bottom up. What happens below the `top` rows is done beforehand. */
export function planReveal(frozen: Board, final: Board, top: number): Promise<Reveal> | Reveal {
  // Rows are matched by id, as the public board may show aliases.
  const finalists = new Map(final.rows.slice(0, top).map((row) => [row.id, row]));
  const rows = frozen.rows.filter(({ id }) => finalists.has(id));
  const falls = (cell: Cell | null, to: Cell | null = null): boolean =>
    frozen.rule.compare(totalOf([cell]), totalOf([to])) < 0;
  const anyFalls = rows.some(({ id, cells }) =>
    cells.some((cell, index) => falls(cell, finalists.get(id)?.cells[index])),
  );
  return anyFalls ? rowByRow(rows, final) : cellByCell(frozen, final, top);
}

/** Where scores can fall, the bottom row may not stay there. So whoever finishes last of those left is opened next. */
function rowByRow(rows: Row[], final: Board): Reveal {
  const waiting = [...rows];
  const ranksOfWaiting = (): number[] =>
    waiting.map((row) => waiting.findIndex((other) => final.rule.compare(other, row) === 0) + 1);
  const ranks = ranksOfWaiting();
  const places = [] as number[];
  const steps = final.rows
    .slice(0, rows.length)
    .reverse()
    .flatMap((row): RevealStep[] => {
      const at = waiting.findIndex(({ id }) => id === row.id);
      const place = final.rankOf(row);
      const [{ username, name, affiliation, members }] = waiting.splice(at, 1) as [Row];
      places.unshift(place);
      const shown = { ...row, username, name, affiliation, members };
      const to = waiting.length;
      return [
        { at, id: row.id, place, opened: { problem: null, row: shown, to, ranks: [...ranksOfWaiting(), ...places] } },
        { at: to, id: row.id, place, opened: null },
      ];
    });
  return { rows, ranks, steps };
}

async function cellByCell(frozen: Board, final: Board, top: number): Promise<Reveal> {
  // Cells keep the scores that their own boards gave them, so that a step moves one row only.
  const { acrossField: _, ...rule } = frozen.rule;
  const scored = (on: Board, { ownCells }: Row): Row['cells'] =>
    ownCells.map((cell, problem) => cell && (on.fieldStep(problem)?.(cell) ?? cell));
  const board = new Board(rule, frozen.rows[0]?.cells.length ?? 0);
  const finalRows = new Map(final.rows.map((row) => [row.id, row]));
  const finalRowOf = (row: Row): Row => finalRows.get(row.id) ?? row;
  const atTop = new Set(final.rows.slice(0, top).map(({ id }) => id));
  await inSlices([...frozen.rows], (row) =>
    board.set(row, atTop.has(row.id) ? scored(frozen, row) : scored(final, finalRowOf(row))),
  );
  const ranksAtTop = (): number[] => board.rows.slice(0, top).map((row) => board.rankOf(row));
  const openedCells = new Set<string>();
  let at = board.rows.length - 1;

  const step = (): RevealStep => {
    const row = board.rows[at] as Row;
    const finalCells = scored(final, finalRowOf(row));
    const place = final.rankOf(finalRowOf(row));
    const shownOf = (cell: Cell | null | undefined): unknown[] => [
      cell?.rejected,
      cell?.steps,
      cell?.valueOrder,
      cell?.adjustment,
    ];
    const isHidden = (cell: Cell | null, index: number): boolean =>
      Boolean(cell?.pending) || !isDeepStrictEqual(shownOf(cell), shownOf(finalCells[index]));
    const problem = row.ownCells.findIndex(
      (cell, index) => isHidden(cell, index) && !openedCells.has(`${index} ${row.username}`),
    );
    if (problem === -1) return { at: at--, id: row.id, place, opened: null };
    openedCells.add(`${problem} ${row.username}`);
    board.set(row, row.ownCells.with(problem, finalCells[problem] ?? null));
    const from = at;
    const to = board.positionOf(board.rowOf(row.username) as Row);
    const ranks = from < top ? ranksAtTop() : [];
    return { at: from, id: row.id, place, opened: { problem, row: board.rows[to] as Row, to, ranks } };
  };
  function* stepsDownTo(last: number): Iterable<RevealStep> {
    while (at >= last) yield step();
  }

  await inSlices(stepsDownTo(top), () => {});
  const reveal: Reveal = { rows: board.rows.slice(0, top), ranks: ranksAtTop(), steps: [] };
  await inSlices(stepsDownTo(0), (next) => reveal.steps.push(next));
  return reveal;
}
