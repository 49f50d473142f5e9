import { isWhitespace, LF, SPACE } from '../text/bytes.ts';
import { MAX_NUMBER_BYTES, NumberReader } from './numbers.ts';
import type { Place } from './position.ts';
import { TextWindow } from './text-window.ts';

/** A token is begun only with this much in view, so that a number is always read in one go. */
export const LOOKAHEAD = MAX_NUMBER_BYTES + 1;

/**
 * A place in a text whose every line ends in LF. The text is a series of tokens with a gap of whitespace before
 * each. A gap can be of any length, so the cursor keeps a summary of the one it is in or has just passed.
 */
export class Cursor extends TextWindow {
  readonly number = new NumberReader();

  /** The line ends in the gap. */
  breaks = 0;
  /** The blanks after the gap's last line end, or all of its blanks if it has none. */
  blanks = 0;
  /** A hash of which of those blanks are not spaces: 0 if all are. */
  blanksHash = 0;
  /** A hash of the blanks that come before the gap's line ends: 0 if there are none. */
  trailingHash = 0;
  #gapStart = 0;

  /** Points the cursor at one line in memory; `end` is just past its LF. */
  pointAt(bytes: Buffer, start: number, end: number): void {
    this.bytes = bytes;
    this.at = start;
    this.origin = 0 - start;
    this.end = end;
    this.complete = true;
    this.startGap();
  }

  startGap(): void {
    this.#gapStart = this.origin + this.at;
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
        this.#passLineEnd();
      } else {
        this.blanks++;
        if (byte !== SPACE) this.blanksHash = mix(this.blanksHash, this.blanks * 16 + byte);
      }
    }
    this.at = at;
    return this.complete || end - at >= LOOKAHEAD;
  }

  #passLineEnd(): void {
    if (this.blanks > 0) this.trailingHash = mix(mix(this.trailingHash, this.breaks), this.blanks + this.blanksHash);
    this.breaks++;
    this.blanks = this.blanksHash = 0;
  }

  /** Where the cursor is, or was `back` bytes ago. */
  place(back: number): Place {
    return { byte: this.origin + this.at - back, linesOn: 0 };
  }

  /** The place in the gap just after this many of its line ends. */
  placeInGap(breaks: number): Place {
    return { byte: this.#gapStart, linesOn: breaks };
  }
}

/** Never returns 0. A collision can only confuse two mixtures of tabs and spaces; values are never hashed. */
function mix(hash: number, value: number): number {
  const product = Math.imul(Math.imul(hash, 0x01000193) ^ value, 0x9e3779b1);
  return (product ^ (product >>> 15)) >> 2 || 1;
}
