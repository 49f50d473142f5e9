import { quote, validateInput } from './validation.ts';

/** The limits of a whole number, with its name in the statement. */
type Range = readonly [name: string, min: number, max: number];

class InvalidInput extends Error {}

/** Reads an input line by line for a validator. Each method takes one line, and stops at the first fault. */
export class StrictInput {
  readonly #lines: readonly string[];
  lineNumber = 0;

  constructor(lines: readonly string[]) {
    this.#lines = lines;
  }

  /** Reports `reason` for the line that was read last, unless the condition holds. */
  require(condition: boolean, reason: string): void {
    if (!condition) throw new InvalidInput(reason);
  }

  /** A line that matches `pattern`, which needs its own `^` and `$`. `expected` says the same in words. */
  line(pattern: RegExp, expected: string): string {
    const line = this.#lines[this.lineNumber++];
    if (line === undefined) throw new InvalidInput(`the input ends too early; expected ${expected}`);
    this.require(pattern.test(line), `expected ${expected}, but found ${quote(line)}`);
    return line;
  }

  /** A line of `count` words with single spaces between them. */
  words(count: number): string[] {
    const words = this.line(/./, count === 1 ? 'one value' : `${count} values`).split(' ');
    this.require(!words.includes(''), 'separate the values with single spaces');
    this.require(words.length === count, `the line has ${words.length} values, but must have ${count}`);
    return words;
  }

  /** A line with one whole number for each range. */
  integers<const Ranges extends readonly Range[]>(...ranges: Ranges): { [Index in keyof Ranges]: number } {
    const words = this.words(ranges.length);
    const values = ranges.map((range, index) => this.toInteger(words[index] ?? '', range));
    return values as { [Index in keyof Ranges]: number };
  }

  integer(...range: Range): number {
    return this.integers(range)[0];
  }

  /** A line of `count` whole numbers, all in one range. */
  list(count: number, range: Range): number[] {
    return this.words(count).map((word) => this.toInteger(word, range));
  }

  /** Checks a word of the line that was read last. */
  toInteger(word: string, [name, min, max]: Range): number {
    const value = Number(word);
    const isValid = /^(0|-?[1-9]\d*)$/.test(word) && value >= min && value <= max;
    this.require(isValid, `${name} must be a whole number from ${min} to ${max}, but is ${quote(word)}`);
    return value;
  }
}

/** Validates stdin: `read` must take every line of it without a fault. */
export function validate(read: (input: StrictInput) => void): void {
  validateInput((lines) => {
    const input = new StrictInput(lines);
    try {
      read(input);
    } catch (error) {
      if (error instanceof InvalidInput) return { lineNumber: input.lineNumber, reason: error.message };
      throw error;
    }
    if (input.lineNumber === lines.length) return undefined;
    return { lineNumber: input.lineNumber + 1, reason: 'the input should have ended before this line' };
  });
}
