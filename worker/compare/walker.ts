import { countLineFeeds, isWhitespace, LF } from '../text/bytes.ts';
import { pace } from '../text/pace.ts';
import { type Cursor, LOOKAHEAD, type Position } from './cursor.ts';
import { equalLength } from './equal-bytes.ts';
import { Fault } from './faults.ts';
import { COMMA, POINT, Tolerance } from './numbers.ts';
import type { ComparisonRules } from './rules.ts';

export interface Difference {
  fault: number;
  answer: Position;
  output: Position;
}

const WORTHWHILE_LEAP_BYTES = 256;
const MAX_TOKENS_BETWEEN_LEAPS = 1024;

/**
 * Walks two texts in step, gap against gap and token against token, up to the first fault that is not allowed.
 * This is the one definition of "equal": verdicts, causes of form and line counts all come from it.
 */
export class Walker {
  readonly answer: Cursor;
  readonly output: Cursor;
  difference: Difference | null = null;
  /** The allowed faults that were passed over. */
  forgiven = 0;
  readonly #allowed: number;
  readonly #tolerance: Tolerance | null;
  #finished = false;
  #atStart = true;
  #insideToken = false;
  #leapInterval = 8;
  #tokensToLeap = 8;

  constructor(answer: Cursor, output: Cursor, rules: ComparisonRules, allowed: number) {
    this.answer = answer;
    this.output = output;
    this.#allowed = allowed;
    const { absoluteTolerance: absolute, relativeTolerance: relative } = rules;
    this.#tolerance = absolute === null && relative === null ? null : new Tolerance(absolute ?? 0, relative ?? 0);
  }

  async walkStreams(): Promise<Difference | null> {
    while (!this.#finished) {
      await pace();
      await this.answer.fill(LOOKAHEAD);
      await this.output.fill(LOOKAHEAD);
      this.#walkWindows();
    }
    return this.difference;
  }

  /** Starts afresh, on whatever the cursors have been pointed at. */
  walkMemory(): Difference | null {
    this.difference = null;
    this.#finished = this.#insideToken = false;
    this.#atStart = true;
    this.#walkWindows();
    return this.difference;
  }

  /** Returns when the walk is finished or a window needs filling. */
  #walkWindows(): void {
    const { answer, output } = this;
    for (;;) {
      if (!this.#insideToken) {
        if (!answer.passGap() || !output.passGap() || !this.#matchGaps()) return;
        this.#atStart = false;
      }
      if (!this.#matchTokens()) return;
      if (--this.#tokensToLeap === 0) this.#leap();
      answer.startGap();
      output.startGap();
    }
  }

  #matchGaps(): boolean {
    const { answer, output } = this;
    if (answer.at === answer.end || output.at === output.end) return this.#matchEnds();
    if (answer.trailingHash !== output.trailingHash && !this.#forgives(Fault.trailingSpace)) {
      return this.#stopInGap(Fault.trailingSpace, 0);
    }
    if (answer.breaks !== output.breaks) {
      const shared = Math.min(answer.breaks, output.breaks);
      const fault = shared > 0 || this.#atStart ? Fault.blankLines : Fault.lineBreaks;
      if (!this.#forgives(fault)) return this.#stopInGap(fault, shared);
      if (fault === Fault.lineBreaks) return true;
    }
    const sameBlanks = answer.blanks === output.blanks && answer.blanksHash === output.blanksHash;
    if (sameBlanks || this.#forgives(Fault.spacing)) return true;
    const shared = answer.blanksHash === output.blanksHash ? Math.min(answer.blanks, output.blanks) : 0;
    return this.#stop(Fault.spacing, answer.position(answer.blanks - shared), output.position(output.blanks - shared));
  }

  #matchEnds(): false {
    const { answer, output } = this;
    const shared = Math.min(answer.breaks, output.breaks);
    this.#finished = true;
    if (answer.at === answer.end && output.at === output.end) {
      const sameGap = answer.breaks === output.breaks && answer.trailingHash === output.trailingHash;
      if (sameGap || this.#forgives(Fault.trailingSpace)) return false;
      return this.#stopInGap(Fault.trailingSpace, answer.trailingHash === output.trailingHash ? shared : 0);
    }
    const fault = output.at === output.end ? Fault.missingValue : Fault.extraValue;
    // A text that has ended differs on the line after its last value, unless the other goes on in that line.
    const breaks = Math.min(shared, this.#atStart ? 0 : 1);
    const skipsBlankLines = (this.#allowed & Fault.blankLines) !== 0;
    const place = (cursor: Cursor): Position =>
      cursor.at < cursor.end && (skipsBlankLines || cursor.breaks === 0)
        ? cursor.position(0)
        : cursor.positionInGap(breaks);
    return this.#stop(fault, place(answer), place(output));
  }

  /** With a tolerance the answer's token decides: if it is a number, the output's must be one too. */
  #matchTokens(): boolean {
    const { answer, output } = this;
    const tolerance = this.#tolerance;
    if (tolerance === null || this.#insideToken || !isNumber(answer, answer.at)) return this.#matchText();
    const found = output.number;
    if (!found.read(output.bytes, output.at)) return this.#stopHere(Fault.notANumber);
    if (found.hasComma && !this.#forgives(Fault.decimalComma)) return this.#stopHere(Fault.decimalComma);
    const close =
      tolerance.surelyAllows(answer.number.estimate, found.estimate) ||
      tolerance.allows(answer.number.exact(answer.bytes), found.exact(output.bytes));
    if (!close) return this.#stopHere(Fault.outOfTolerance);
    answer.at = answer.number.end;
    output.at = found.end;
    return true;
  }

  #matchText(): boolean {
    const { answer, output } = this;
    const expected = answer.bytes;
    const found = output.bytes;
    const start = answer.at;
    const shift = output.at - start;
    const limit = Math.min(answer.end, output.end - shift);
    let fault = 0;
    let at = start;
    for (; at < limit; at++) {
      const expectedByte = expected[at] as number;
      const foundByte = found[at + shift] as number;
      if (isWhitespace(expectedByte) && isWhitespace(foundByte)) break;
      if (expectedByte === foundByte) continue;
      const byteFault = this.#faultBetween(expectedByte, foundByte);
      if (this.#forgives(byteFault)) continue;
      fault = byteFault;
      break;
    }
    answer.at = at;
    output.at = at + shift;
    if (fault !== 0) return this.#stopHere(fault);
    this.#insideToken = at === limit;
    return !this.#insideToken;
  }

  /** Called while the answer's cursor is still at the start of the token. */
  #faultBetween(expected: number, found: number): number {
    const lower = expected | 0x20;
    if (lower === (found | 0x20) && lower >= 0x61 && lower <= 0x7a) return Fault.letterCase;
    const isComma = expected === POINT && found === COMMA && !this.#insideToken;
    return isComma && isNumber(this.answer, this.answer.at) ? Fault.decimalComma : Fault.value;
  }

  /** From the end of one token, passes natively over equal bytes to the end of a later one. */
  #leap(): void {
    const { answer, output } = this;
    const ahead = answer.bytes.subarray(answer.at, answer.end);
    let length = Math.max(0, equalLength(ahead, output.bytes.subarray(output.at, output.end)) - 1);
    while (length > 0 && !(isWhitespace(ahead[length] as number) && !isWhitespace(ahead[length - 1] as number)))
      length--;
    const passed = ahead.subarray(0, length);
    const lines = countLineFeeds(passed);
    for (const cursor of [answer, output]) {
      if (lines > 0) cursor.lineStart = cursor.origin + cursor.at + passed.lastIndexOf(LF) + 1;
      cursor.line += lines;
      cursor.at += length;
    }
    // Where the texts differ throughout, as rounded numbers do, leaps only cost time.
    const paidOff = length >= WORTHWHILE_LEAP_BYTES;
    this.#leapInterval = paidOff ? 1 : Math.min(2 * this.#leapInterval, MAX_TOKENS_BETWEEN_LEAPS);
    this.#tokensToLeap = this.#leapInterval;
  }

  #forgives(fault: number): boolean {
    this.forgiven |= fault & this.#allowed;
    return (fault & this.#allowed) !== 0;
  }

  #stopHere(fault: number): false {
    return this.#stop(fault, this.answer.position(0), this.output.position(0));
  }

  #stopInGap(fault: number, breaks: number): false {
    return this.#stop(fault, this.answer.positionInGap(breaks), this.output.positionInGap(breaks));
  }

  #stop(fault: number, answer: Position, output: Position): false {
    this.difference = { fault, answer, output };
    this.#finished = true;
    return false;
  }
}

function isNumber(cursor: Cursor, start: number): boolean {
  return cursor.number.read(cursor.bytes, start) && !cursor.number.hasComma;
}
