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
  const board = new Board(frozen.rule, frozen.rows[0]?.cells.length ?? 0);
  await inSlices([...frozen.rows], (row) => board.set(row, row.ownCells));
  const ranksAtTop = (): number[] => board.rows.slice(0, top).map((row) => board.rankOf(row));
  const openedCells = new Set<string>();
  let at = board.rows.length - 1;

  const step = (): RevealStep => {
    const row = board.rows[at] as Row;
    const finalRow = final.rowOf(row.username) ?? row;
    const [finalCells, place] = [finalRow.ownCells, final.rankOf(finalRow)];
    const isHidden = (cell: Cell | null, index: number): boolean =>
      Boolean(cell?.pending) ||
      cell?.rejected !== finalCells[index]?.rejected ||
      !isDeepStrictEqual(cell?.adjustment, finalCells[index]?.adjustment);
    const problem = row.cells.findIndex(
      (cell, index) => isHidden(cell, index) && !openedCells.has(`${index} ${row.username}`),
    );
    if (problem === -1) return { at: at--, place, opened: null };
    openedCells.add(`${problem} ${row.username}`);
    board.set(row, row.ownCells.with(problem, finalCells[problem] ?? null));
    const moved = board.rowOf(row.username) as Row;
    const ranks = at < top ? ranksAtTop() : [];
    return { at, place, opened: { problem, row: moved, to: board.positionOf(moved), ranks } };
  };
  function* stepsDownTo(last: number): Iterable<RevealStep> {
    while (at >= last) yield step();
  }

  await inSlices(stepsDownTo(top), () => {});
  const reveal: Reveal = { rows: board.rows.slice(0, top), ranks: ranksAtTop(), steps: [] };
  await inSlices(stepsDownTo(0), (next) => reveal.steps.push(next));
  return reveal;
}
