import type { StoredText } from '../words/phrases.ts';

/** One row of a side-by-side difference. A side is null where that file has no such line. */
export interface DifferenceRow {
  same: boolean;
  output: ShownLine | null;
  answer: ShownLine | null;
}

export interface ShownLine {
  number: number;
  /** A bounded stretch of the line, around the difference; an ellipsis marks a cut. */
  text: string;
}

/** What comparing found. The fields go from what anybody may be told to what gives the answer away. */
export type Comparison =
  | { verdict: 'accepted' }
  | { verdict: 'unreadable'; cause: StoredText[] }
  | {
      verdict: 'presentation-error' | 'wrong-answer';
      /** A cause of form, with its remedy. For a wrong answer it depends on the output alone, and is often empty. */
      cause: StoredText[];
      /** The first line of the output that differs, and the column in it; both count from 1. */
      line: number;
      column: number;
      /** The output's own text there; null where the output has ended. */
      outputLine: string | null;
      /** Where and how much differs. It never quotes the answer. */
      summary: StoredText[];
      /** The first differences with context, bounded in size. */
      rows: DifferenceRow[];
    };
