import { isWhitespace, LF } from '../text/bytes.ts';
import { readText } from '../text/clean-text.ts';
import { decode } from '../text/decode.ts';
import { withLineFeeds } from '../text/line-ends.ts';
import type { Chunks, TextFile } from '../text/text-file.ts';
import { Cursor } from './cursor.ts';
import { END_OF_TEXT, locate, type Position } from './position.ts';
import type { ComparisonRules } from './rules.ts';
import { Walker } from './walker.ts';

export type Side = 'answer' | 'output';

/** Two files, and a line before which they say the same. Every pass over them begins there. */
export interface FilePair extends Record<Side, TextFile> {
  startByte: Record<Side, number>;
  startLine: number;
}

/** Matching lines shown on each side of a difference. */
export const CONTEXT_LINES = 2;

const LOOK_BACK_BYTES = 64 * 1024;

/** `shared` is how far each file is known to say the same as the other. */
export async function pairFiles(answer: TextFile, output: TextFile, shared: Record<Side, number>): Promise<FilePair> {
  const whole: FilePair = { answer, output, startByte: { answer: 0, output: 0 }, startLine: 1 };
  const startByte = { answer: lineStartBefore(answer, shared.answer), output: lineStartBefore(output, shared.output) };
  if (startByte.answer === 0 || startByte.output === 0) return whole;
  const { line } = await positionOfByte(answer, startByte.answer);
  // A later byte can make one file Windows-1252, and then equal bytes are different text.
  if (answer.beyondAscii && (await answer.isUtf8()) !== (await output.isUtf8())) return whole;
  return { answer, output, startByte, startLine: line };
}

/** The start of a line that is not blank, far enough back to leave context; 0 if there is none nearby. */
function lineStartBefore(file: TextFile, end: number): number {
  const start = Math.max(0, end - LOOK_BACK_BYTES);
  const bytes = file.slice(start, end);
  let linesPassed = 0;
  let lineHasText = false;
  for (let at = bytes.length - 1; at >= 0; at--) {
    if (bytes[at] !== LF) {
      lineHasText ||= !isWhitespace(bytes[at] as number);
    } else if (lineHasText) {
      if (++linesPassed > CONTEXT_LINES) return start + at + 1;
      lineHasText = false;
    }
  }
  return 0;
}

/** Where a byte of the file falls in its decoded text. */
export function positionOfByte(file: TextFile, byte: number): Promise<Position> {
  const end = Math.min(byte - (byte % file.encoding.unitBytes), file.end);
  return locate(withLineFeeds(decode(file, file.start, end)), 1, END_OF_TEXT);
}

export function textOf(pair: FilePair, side: Side): Chunks {
  return readText(pair[side], pair.startByte[side]);
}

export function walkerOver(textFor: (side: Side) => Chunks, rules: ComparisonRules, allowed: number): Walker {
  return new Walker(new Cursor(textFor('answer')), new Cursor(textFor('output')), rules, allowed);
}
