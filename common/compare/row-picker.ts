import { CONTEXT_LINES } from './file-pair.ts';
import type { Position } from './position.ts';
import type { Difference } from './walker.ts';

/** A row of the side-by-side difference, before its text is fetched. */
export interface PickedRow {
  same: boolean;
  answer: Position | null;
  output: Position | null;
}

const MAX_ROWS = 40;

/** Receives every row in turn, and keeps the first differences with their context. */
export class RowPicker {
  readonly rows: PickedRow[] = [];
  /** The latest matching rows, which become context if a difference follows. */
  readonly #recent: PickedRow[] = [];
  #contextOwed = 0;

  get full(): boolean {
    return this.rows.length >= MAX_ROWS;
  }

  add(same: boolean, answerLine: number | null, outputLine: number | null, difference: Difference | null): void {
    if (this.full) return;
    const row: PickedRow = {
      same,
      answer: answerLine === null ? null : { line: answerLine, offset: difference?.answer.byte ?? 0 },
      output: outputLine === null ? null : { line: outputLine, offset: difference?.output.byte ?? 0 },
    };
    if (!same) {
      this.rows.push(...this.#recent.splice(0), row);
      this.#contextOwed = CONTEXT_LINES;
    } else if (this.#contextOwed > 0) {
      this.rows.push(row);
      this.#contextOwed--;
    } else if (this.#recent.push(row) > CONTEXT_LINES) {
      this.#recent.shift();
    }
  }
}
