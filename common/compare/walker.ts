import { isWhitespace } from '../text/bytes.ts';
import { pace } from '../text/pace.ts';
import { type Cursor, LOOKAHEAD } from './cursor.ts';
import { Fault } from './faults.ts';
import { COMMA, POINT, Tolerance } from './numbers.ts';
import type { Place } from './position.ts';
import type { ComparisonRules } from './rules.ts';
import { passCloseNumbers, passEqualBytes } from './shortcuts.ts';

export interface Difference<Where = Place> {
  fault: number;
  answer: Where;
  output: Where;
}

const WORTHWHILE_LEAP_BYTES = 256;
/** Leaps over equal bytes are tried once in this many tokens. */
const FIRST_LEAP_INTERVAL = 8;
const MAX_LEAP_INTERVAL = 1024;

/**
 * Walks two texts in step, gap against gap and token against token, up to the first fault that is not allowed.
 * Verdicts, causes of form and the pairing of lines all rest on it; they differ in the faults they allow.
 */
export class Walker {
  readonly answer: Cursor;
  readonly output: Cursor;
  /** The allowed faults that were passed over. */
  forgiven = 0;
  readonly #allowed: number;
  readonly #tolerance: Tolerance | null;
  #difference: Difference | null = null;
  #finished = false;
  #atStart = true;
  #insideToken = false;
  #leapInterval = FIRST_LEAP_INTERVAL;
  #tokensToLeap = FIRST_LEAP_INTERVAL;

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
    return this.#difference;
  }

  /** Starts afresh, on whatever the cursors have been pointed at. */
  walkMemory(): Difference | null {
    this.#difference = null;
    this.#finished = this.#insideToken = false;
    this.#atStart = true;
    this.#walkWindows();
    return this.#difference;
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
      if (--this.#tokensToLeap === 0) {
        const leapt = passEqualBytes(answer, output);
        // Where the texts differ throughout, as rounded numbers do, leaps only cost time.
        this.#leapInterval = leapt >= WORTHWHILE_LEAP_BYTES ? 1 : Math.min(2 * this.#leapInterval, MAX_LEAP_INTERVAL);
        this.#tokensToLeap = this.#leapInterval;
      }
      if (this.#tolerance !== null && this.#leapInterval > FIRST_LEAP_INTERVAL) {
        passCloseNumbers(answer, output, this.#tolerance);
      }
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
    return this.#stop(Fault.spacing, answer.place(answer.blanks - shared), output.place(output.blanks - shared));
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
    const place = (cursor: Cursor): Place =>
      cursor.at < cursor.end && (skipsBlankLines || cursor.breaks === 0) ? cursor.place(0) : cursor.placeInGap(breaks);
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
      tolerance.allows(answer.number.exact(), found.exact());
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

  #forgives(fault: number): boolean {
    this.forgiven |= fault & this.#allowed;
    return (fault & this.#allowed) !== 0;
  }

  #stopHere(fault: number): false {
    return this.#stop(fault, this.answer.place(0), this.output.place(0));
  }

  #stopInGap(fault: number, breaks: number): false {
    return this.#stop(fault, this.answer.placeInGap(breaks), this.output.placeInGap(breaks));
  }

  #stop(fault: number, answer: Place, output: Place): false {
    this.#difference = { fault, answer, output };
    this.#finished = true;
    return false;
  }
}

function isNumber(cursor: Cursor, start: number): boolean {
  return cursor.number.read(cursor.bytes, start) && !cursor.number.hasComma;
}
