import { LF, trimmedEnd } from '../text/bytes.ts';
import { pace } from '../text/pace.ts';
import type { Chunks } from '../text/text-file.ts';
import { TextWindow } from './text-window.ts';

/** Lining up needs whole lines in memory, so it stops at a longer one. Verdicts have no such limit. */
export const MAX_ALIGNED_LINE_BYTES = 512 * 1024;

/** How many lines ahead can be looked at, as long as they fit in the window. */
const LINES_IN_VIEW = 1024;

/** The coming lines of a text, as offsets into one buffer. Index 0 is the current line. */
export class LineQueue {
  length = 0;
  /** Whether the queue stops short at a line that is too long. */
  blocked = false;
  readonly #window: TextWindow;
  readonly #skipBlank: boolean;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #textEnds: number[] = [];
  readonly #numbers: number[] = [];
  #first = 0;
  #nextStart = 0;
  #nextNumber: number;

  constructor(text: Chunks, firstLine: number, skipBlank: boolean) {
    this.#window = new TextWindow(text);
    this.#nextNumber = firstLine;
    this.#skipBlank = skipBlank;
  }

  get bytes(): Buffer {
    return this.#window.bytes;
  }

  start(index: number): number {
    return this.#starts[this.#first + index] as number;
  }

  /** Just past the line's LF. */
  end(index: number): number {
    return this.#ends[this.#first + index] as number;
  }

  /** Where the line ends without its trailing blanks. */
  textEnd(index: number): number {
    return this.#textEnds[this.#first + index] as number;
  }

  number(index: number): number {
    return this.#numbers[this.#first + index] as number;
  }

  inView(index: number): boolean {
    return index < this.length && index < LINES_IN_VIEW;
  }

  drop(): void {
    this.#first++;
    this.length--;
  }

  /** Whether half of the queue has been used, so that a refill is due. */
  get runningLow(): boolean {
    return this.length <= this.#first;
  }

  /** Afterwards the queue is empty only if the text is over or `blocked`. */
  async refill(): Promise<void> {
    const window = this.#window;
    if (this.length > 0) {
      this.#nextStart = this.start(0);
      this.#nextNumber = this.number(0);
    }
    this.#first = this.length = 0;
    do {
      await pace();
      window.at = this.#nextStart;
      if (window.end - window.at <= MAX_ALIGNED_LINE_BYTES) await window.fill(2 * MAX_ALIGNED_LINE_BYTES);
      this.#index();
    } while (this.length === 0 && !this.blocked && !(window.complete && this.#nextStart === window.end));
  }

  #index(): void {
    const { bytes, end: limit } = this.#window;
    let start = this.#window.at;
    while (start < limit && this.length < 2 * LINES_IN_VIEW) {
      let end = start;
      while (end < limit && bytes[end] !== LF) end++;
      this.blocked = end - start > MAX_ALIGNED_LINE_BYTES;
      if (this.blocked || end === limit) break;
      const textEnd = trimmedEnd(bytes, start, end);
      if (textEnd > start || !this.#skipBlank) {
        this.#starts[this.length] = start;
        this.#ends[this.length] = end + 1;
        this.#textEnds[this.length] = textEnd;
        this.#numbers[this.length++] = this.#nextNumber;
      }
      this.#nextNumber++;
      start = end + 1;
    }
    this.#nextStart = start;
  }
}
