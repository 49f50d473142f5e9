import { isDeepStrictEqual } from 'node:util';
import { inSlices } from '../../base/in-slices.ts';
import { Board, type Row } from '../standings/board.ts';
import type { Cell } from '../standings/rule.ts';

interface RevealStep {
  /** The row in focus, counting from 0 at the top. */
  at: number;
  /** Its final place, which a tie among the rows above it may hide for now. */
  place: number;
  /** The frozen cell that is opened and where the row then goes; null where the row's place is final. */
  opened: { problem: number; row: Row; to: number; ranks: number[] } | null;
}

export interface Reveal {
  rows: Row[];
  ranks: number[];
  steps: RevealStep[];
}

/** Goes from the frozen board to the final one, from the bottom up. What happens below the `top` rows is done beforehand. */
export async function planReveal(frozen: Board, final: Board, top: number): Promise<Reveal> {
  // Scores that depend on the field are measured against the final one throughout, so that a step moves one row only.
  const { acrossField: _, ...rule } = frozen.rule;
  const fieldSteps = (frozen.rows[0]?.cells ?? []).map((_cell, problem) => final.fieldStep(problem));
  const scored = ({ ownCells }: Row): Row['cells'] =>
    ownCells.map((cell, problem) => cell && (fieldSteps[problem]?.(cell) ?? cell));
  const board = new Board(rule, fieldSteps.length);
  // By id, as the public board may have aliases.
  const finalRows = new Map(final.rows.map((row) => [row.id, row]));
  const finalRowOf = (row: Row): Row => finalRows.get(row.id) ?? row;
  const atTop = new Set(final.rows.slice(0, top).map(({ id }) => id));
  await inSlices([...frozen.rows], (row) => board.set(row, scored(atTop.has(row.id) ? row : finalRowOf(row))));
  const ranksAtTop = (): number[] => board.rows.slice(0, top).map((row) => board.rankOf(row));
  const openedCells = new Set<string>();
  let at = board.rows.length - 1;

  const step = (): RevealStep => {
    const row = board.rows[at] as Row;
    const [finalCells, place] = [scored(finalRowOf(row)), final.rankOf(finalRowOf(row))];
    const shownOf = (cell: Cell | null | undefined): unknown[] => [cell?.rejected, cell?.steps, cell?.adjustment];
    const isHidden = (cell: Cell | null, index: number): boolean =>
      Boolean(cell?.pending) || !isDeepStrictEqual(shownOf(cell), shownOf(finalCells[index]));
    const problem = row.ownCells.findIndex(
      (cell, index) => isHidden(cell, index) && !openedCells.has(`${index} ${row.username}`),
    );
    if (problem === -1) return { at: at--, place, opened: null };
    openedCells.add(`${problem} ${row.username}`);
    board.set(row, row.ownCells.with(problem, finalCells[problem] ?? null));
    const positionNow = (): number => board.positionOf(board.rowOf(row.username) as Row);
    // A row that would fall among those that are done is opened whole.
    if (positionNow() > at) board.set(row, finalCells);
    const [from, to] = [at, positionNow()];
    if (to > from) at -= 1;
    const ranks = from < top ? ranksAtTop() : [];
    return { at: from, place, opened: { problem, row: board.rows[to] as Row, to, ranks } };
  };
  function* stepsDownTo(last: number): Iterable<RevealStep> {
    while (at >= last) yield step();
  }

  await inSlices(stepsDownTo(top), () => {});
  const reveal: Reveal = { rows: board.rows.slice(0, top), ranks: ranksAtTop(), steps: [] };
  await inSlices(stepsDownTo(0), (next) => reveal.steps.push(next));
  return reveal;
}
