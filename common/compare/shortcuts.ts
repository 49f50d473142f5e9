import { isWhitespace } from '../text/bytes.ts';
import { type Cursor, LOOKAHEAD } from './cursor.ts';
import { equalLength } from './equal-bytes.ts';
import type { Tolerance } from './numbers.ts';

// Each shortcut moves both cursors from the end of a token to the end of a later one, and only over text in which
// the walker would find no fault. Whatever it is unsure of, it leaves to the walker.

/** Returns how far the cursors moved. */
export function passEqualBytes(answer: Cursor, output: Cursor): number {
  const ahead = answer.bytes.subarray(answer.at, answer.end);
  let length = Math.max(0, equalLength(ahead, output.bytes.subarray(output.at, output.end)) - 1);
  while (length > 0 && !(isWhitespace(ahead[length] as number) && !isWhitespace(ahead[length - 1] as number))) length--;
  answer.at += length;
  output.at += length;
  return length;
}

/** Passes numbers that are well within tolerance and follow the same single space or line end. */
export function passCloseNumbers(answer: Cursor, output: Cursor, tolerance: Tolerance): void {
  const { bytes: expectedBytes, number: expected } = answer;
  const { bytes: foundBytes, number: found } = output;
  const answerLimit = answer.end - LOOKAHEAD;
  const outputLimit = output.end - LOOKAHEAD;
  while (
    answer.at < answerLimit &&
    output.at < outputLimit &&
    expectedBytes[answer.at] === foundBytes[output.at] &&
    expected.read(expectedBytes, answer.at + 1) &&
    found.read(foundBytes, output.at + 1) &&
    !expected.hasComma &&
    !found.hasComma &&
    tolerance.surelyAllows(expected.estimate, found.estimate)
  ) {
    answer.at = expected.end;
    output.at = found.end;
  }
}
