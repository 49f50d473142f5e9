import { Cursor } from './cursor.ts';
import { Fault, faultsAllowedBy } from './faults.ts';
import type { LineQueue } from './line-queue.ts';
import type { ComparisonRules } from './rules.ts';
import { type Difference, Walker } from './walker.ts';

/** Compares a line of the answer's queue with a line of the output's, each given by its index. */
export class LineMatcher {
  readonly #answer: LineQueue;
  readonly #output: LineQueue;
  readonly #walker: Walker;
  /** Whether lines can match without having the same bytes before their trailing blanks. */
  readonly #lenient: boolean;

  constructor(answer: LineQueue, output: LineQueue, rules: ComparisonRules) {
    const allowed = faultsAllowedBy(rules);
    const hasTolerance = rules.absoluteTolerance !== null || rules.relativeTolerance !== null;
    this.#answer = answer;
    this.#output = output;
    this.#walker = new Walker(new Cursor(null), new Cursor(null), rules, allowed);
    this.#lenient = hasTolerance || (allowed & (Fault.letterCase | Fault.spacing)) !== 0;
  }

  same(answerIndex: number, outputIndex: number): boolean {
    if (this.#sameBytes(answerIndex, outputIndex)) return true;
    return this.#lenient && this.difference(answerIndex, outputIndex) === null;
  }

  /** Where two lines first differ. Positions count from the start of each line. */
  difference(answerIndex: number, outputIndex: number): Difference | null {
    const answer = this.#answer;
    const output = this.#output;
    this.#walker.answer.pointAt(answer.bytes, answer.start(answerIndex), answer.end(answerIndex));
    this.#walker.output.pointAt(output.bytes, output.start(outputIndex), output.end(outputIndex));
    return this.#walker.walkMemory();
  }

  #sameBytes(answerIndex: number, outputIndex: number): boolean {
    const start = this.#answer.start(answerIndex);
    const end = this.#answer.textEnd(answerIndex);
    const shift = this.#output.start(outputIndex) - start;
    if (this.#output.textEnd(outputIndex) !== end + shift) return false;
    const expected = this.#answer.bytes;
    const found = this.#output.bytes;
    for (let at = start; at < end; at++) if (expected[at] !== found[at + shift]) return false;
    return true;
  }
}
