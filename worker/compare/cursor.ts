import { isWhitespace, LF, SPACE } from '../text/bytes.ts';
import { MAX_NUMBER_BYTES, NumberReader } from './numbers.ts';
import { TextWindow } from './text-window.ts';

/** A token is begun only with this much in view, so that a number is always read in one go. */
export const LOOKAHEAD = MAX_NUMBER_BYTES + 1;

/** A line, counted from 1, and a byte offset into its decoded text. */
export interface Position {
  line: number;
  offset: number;
}

/**
 * A place in a text whose every line ends in LF. The text is a series of tokens with a gap of whitespace before
 * each. A gap can be of any length, so the cursor keeps a summary of the one it is in or has just passed.
 */
export class Cursor extends TextWindow {
  readonly number = new NumberReader();
  line = 1;
  /** Where the current line starts in the stream. */
  lineStart = 0;

  /** The line ends in the gap. */
  breaks = 0;
  /** The blanks after the gap's last line end, or all of its blanks if it has none. */
  blanks = 0;
  /** A hash of which of those blanks are not spaces: 0 if all are. */
  blanksHash = 0;
  /** A hash of the blanks that come before the gap's line ends: 0 if there are none. */
  trailingHash = 0;
  /** The gap's offset in its first line; kept only once the gap has left that line. */
  #gapOffset = 0;

  /** Points the cursor at one line in memory; `end` is just past its LF. */
  pointAt(bytes: Buffer, start: number, end: number): void {
    this.bytes = bytes;
    this.at = this.lineStart = start;
    this.end = end;
    this.complete = true;
    this.line = 1;
    this.startGap();
  }

  startGap(): void {
    this.breaks = this.blanks = this.blanksHash = this.trailingHash = 0;
  }

  /** Moves to the next token or to the end of the text. False means: fill the window and call again. */
  passGap(): boolean {
    const { bytes, end } = this;
    let at = this.at;
    for (; at < end; at++) {
      const byte = bytes[at] as number;
      if (!isWhitespace(byte)) break;
      if (byte === LF) {
        this.#passLineEnd(at);
      } else {
        this.blanks++;
        if (byte !== SPACE) this.blanksHash = mix(this.blanksHash, this.blanks * 16 + byte);
      }
    }
    this.at = at;
    return this.complete || end - at >= LOOKAHEAD;
  }

  #passLineEnd(at: number): void {
    if (this.breaks === 0) this.#gapOffset = this.origin + at - this.blanks - this.lineStart;
    if (this.blanks > 0) this.trailingHash = mix(mix(this.trailingHash, this.breaks), this.blanks + this.blanksHash);
    this.breaks++;
    this.blanks = this.blanksHash = 0;
    this.line++;
    this.lineStart = this.origin + at + 1;
  }

  /** Where the cursor is, or was `back` bytes ago on the same line. */
  position(back: number): Position {
    return { line: this.line, offset: this.origin + this.at - this.lineStart - back };
  }

  /** The place in the gap just after this many of its line ends. */
  positionInGap(breaks: number): Position {
    if (breaks === this.breaks) return this.position(this.blanks);
    return { line: this.line - this.breaks + breaks, offset: breaks === 0 ? this.#gapOffset : 0 };
  }
}

/** Never 0. A collision can only let one mixture of tabs and spaces pass for another; values are never hashed. */
function mix(hash: number, value: number): number {
  const product = Math.imul(Math.imul(hash, 0x01000193) ^ value, 0x9e3779b1);
  return (product ^ (product >>> 15)) >> 2 || 1;
}
