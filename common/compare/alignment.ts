import { pace } from '../text/pace.ts';
import { Fault, faultsAllowedBy } from './faults.ts';
import { type FilePair, type Side, textOf } from './file-pair.ts';
import { LineMatcher } from './line-matcher.ts';
import { LineQueue } from './line-queue.ts';
import { masked } from './masks.ts';
import { RowPicker } from './row-picker.ts';
import type { ComparisonRules } from './rules.ts';

/** How the output's lines pair off with the answer's. */
export interface Alignment {
  /** The number of each text's last line that is not blank. */
  answerLines: number;
  outputLines: number;
  changed: number;
  extra: number;
  missing: number;
  /** How many of the missing lines would come before the output's first line, and after its last. */
  missingAtStart: number;
  missingAtEnd: number;
  /** False if a line was too long to pair off. The counts then are lower bounds. */
  complete: boolean;
  picker: RowPicker;
}

/** Runs of up to this many extra or missing lines are looked for, and the run that would even out the lengths. */
const MAX_SHIFT = 64;
/** How many of the following lines are weighed as evidence for a shift. */
const HORIZON = 32;
/** Effort is counted in bytes compared, plus this much for each pair of lines. */
const EFFORT_PER_PAIR = 32;
/** Searching may use this much effort, and then as much as pairing off does, which keeps the time linear. */
const FREE_SEARCH_EFFORT = 20_000_000;
const EFFORT_BETWEEN_PAUSES = 100_000;

export async function align(pair: FilePair, rules: ComparisonRules, masks: RegExp[]): Promise<Alignment> {
  const skipBlank = (faultsAllowedBy(rules) & Fault.blankLines) !== 0;
  const queueOf = (side: Side): LineQueue =>
    new LineQueue(masked(textOf(pair, side), masks), pair.startLine, skipBlank);
  const answer = { queue: queueOf('answer'), ...(await measure(queueOf('answer'), pair.startLine)) };
  const output = { queue: queueOf('output'), ...(await measure(queueOf('output'), pair.startLine)) };
  return new Aligner(answer, output, new LineMatcher(answer.queue, output.queue, rules)).run();
}

interface Extent {
  /** The lines still to pair off; blank lines at the end are not among them. */
  left: number;
  lastLine: number;
  blocked: boolean;
}

type Lines = Extent & { queue: LineQueue };

async function measure(queue: LineQueue, firstLine: number): Promise<Extent> {
  const extent: Extent = { left: 0, lastLine: firstLine - 1, blocked: false };
  let seen = 0;
  for (await queue.refill(); queue.length > 0; await queue.refill()) {
    for (; queue.length > 0; queue.drop()) {
      seen++;
      if (queue.textEnd(0) === queue.start(0)) continue;
      extent.left = seen;
      extent.lastLine = queue.number(0);
    }
  }
  return { ...extent, blocked: queue.blocked };
}

class Aligner {
  readonly #answer: Lines;
  readonly #output: Lines;
  readonly #matcher: LineMatcher;
  readonly #result: Alignment;
  /** Lines still to be taken as extra (above zero) or as missing (below). */
  #shift = 0;
  #lastShift = 0;
  #outputBegun = false;
  #effort = 0;
  #searchEffort = 0;

  constructor(answer: Lines, output: Lines, matcher: LineMatcher) {
    this.#answer = answer;
    this.#output = output;
    this.#matcher = matcher;
    this.#result = {
      answerLines: answer.lastLine,
      outputLines: output.lastLine,
      changed: 0,
      extra: 0,
      missing: 0,
      missingAtStart: 0,
      missingAtEnd: 0,
      complete: !answer.blocked && !output.blocked,
      picker: new RowPicker(),
    };
  }

  async run(): Promise<Alignment> {
    const sides = [this.#answer, this.#output];
    while (sides.some(({ left }) => left > 0) && !sides.some(({ left, blocked }) => left === 0 && blocked)) {
      await pace();
      for (const side of sides) if (needsRefill(side)) await side.queue.refill();
      this.#pairOffSome();
    }
    return this.#result;
  }

  #pairOffSome(): void {
    const answer = this.#answer;
    const output = this.#output;
    const pauseAt = this.#effort + EFFORT_BETWEEN_PAUSES;
    const bothHadLines = answer.left > 0 && output.left > 0;
    do {
      if (answer.left === 0 || this.#shift > 0) this.#takeExtra();
      else if (output.left === 0 || this.#shift < 0) this.#takeMissing();
      else this.#takePair();
      if (bothHadLines ? answer.left === 0 || output.left === 0 : answer.left + output.left === 0) return;
    } while (this.#effort < pauseAt && !needsRefill(answer) && !needsRefill(output));
  }

  #takeExtra(): void {
    if (this.#shift > 0) this.#shift--;
    this.#result.extra++;
    this.#outputBegun = true;
    this.#result.picker.add(false, null, take(this.#output), null);
  }

  #takeMissing(): void {
    if (this.#shift < 0) this.#shift++;
    this.#result.missing++;
    if (this.#output.left === 0) this.#result.missingAtEnd++;
    else if (!this.#outputBegun) this.#result.missingAtStart++;
    this.#result.picker.add(false, take(this.#answer), null, null);
  }

  #takePair(): void {
    const same = this.#same(0, 0);
    if (!same) {
      this.#shift = this.#chooseShift();
      if (this.#shift !== 0) return;
      this.#result.changed++;
    }
    this.#outputBegun = true;
    const { picker } = this.#result;
    const difference = same || picker.full ? null : this.#matcher.difference(0, 0);
    picker.add(same, take(this.#answer), take(this.#output), difference);
  }

  #chooseShift(): number {
    if (2 * this.#searchEffort >= FREE_SEARCH_EFFORT + this.#effort) {
      // A program that prints a debug line for every case needs the same shift again and again.
      const shift = this.#lastShift;
      return this.#evensOut(shift) && this.#matchingRun(shift) > 0 ? shift : 0;
    }
    const effortBefore = this.#effort;
    this.#lastShift = this.#bestShift();
    this.#searchEffort += this.#effort - effortBefore;
    return this.#lastShift;
  }

  /**
   * A shift must give an unbroken run of matches that outnumbers all the matches to be had by staying in step.
   * Less would not do: where lines have two possible values, half of them match by chance at any shift.
   */
  #bestShift(): number {
    const surplus = this.#output.left - this.#answer.left;
    let best = 0;
    let bestScore = 0;
    for (let index = 1; index <= HORIZON; index++) if (this.#same(index, index)) bestScore++;
    const consider = (shift: number): void => {
      const run = this.#matchingRun(shift);
      const score = run + (this.#evensOut(shift) ? 1 : -1);
      if (run > 0 && score > bestScore) [best, bestScore] = [shift, score];
    };
    for (let distance = 1; distance <= MAX_SHIFT; distance++) {
      consider(distance);
      consider(-distance);
    }
    if (Math.abs(surplus) > MAX_SHIFT) consider(surplus);
    return best;
  }

  #evensOut(shift: number): boolean {
    const surplus = this.#output.left - this.#answer.left;
    return Math.abs(surplus - shift) < Math.abs(surplus);
  }

  #matchingRun(shift: number): number {
    let run = 0;
    while (run < HORIZON && this.#same(run + Math.max(0, -shift), run + Math.max(0, shift))) run++;
    return run;
  }

  #same(answerIndex: number, outputIndex: number): boolean {
    if (!inView(this.#answer, answerIndex) || !inView(this.#output, outputIndex)) return false;
    this.#effort += EFFORT_PER_PAIR + this.#output.queue.end(outputIndex) - this.#output.queue.start(outputIndex);
    return this.#matcher.same(answerIndex, outputIndex);
  }
}

function needsRefill({ left, queue }: Lines): boolean {
  return left > queue.length && queue.runningLow;
}

function inView({ left, queue }: Lines, index: number): boolean {
  return index < left && queue.inView(index);
}

/** Passes the current line and returns its number. */
function take(lines: Lines): number {
  const number = lines.queue.number(0);
  lines.queue.drop();
  lines.left--;
  return number;
}
