import { isWhitespace } from '../text/bytes.ts';

/** A longer token is text, whatever it holds. */
export const MAX_NUMBER_BYTES = 1024;

export const POINT = 0x2e;
export const COMMA = 0x2c;
const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LOWER_E = 0x65;

const QUICK_EXPONENT = 100;
const QUICK_LENGTH = 100;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * QUICK_EXPONENT + 1 }, (_, index) =>
  Number(`1e${index - QUICK_EXPONENT}`),
);
/** A generous bound on an estimate's relative error: two roundings for each of up to `QUICK_LENGTH` digits. */
const ESTIMATE_ERROR = 1e-13;

/**
 * Reads tokens of the form `[+-] (digits [. [digits]] | . digits) [(e|E) [+-] digits]`, also with a comma for the
 * point. It makes no string unless the exact value is asked for.
 */
export class NumberReader {
  /** Where the last number read ends. */
  end = 0;
  hasComma = false;
  estimate = 0.5;
  #start = 0;

  /** Whether the token at `start` is a finite number. Whitespace must follow it, or `MAX_NUMBER_BYTES` more bytes. */
  read(bytes: Buffer, start: number): boolean {
    const limit = start + MAX_NUMBER_BYTES;
    let at = start;
    let byte = bytes[at] as number;
    const negative = byte === MINUS;
    if (negative || byte === PLUS) byte = bytes[++at] as number;

    const digitsStart = at;
    let mantissa = 0;
    let exponent = 0;
    for (; isDigit(byte) && at < limit; byte = bytes[++at] as number) mantissa = mantissa * 10 + (byte - ZERO);
    const hasWholePart = at > digitsStart;
    this.hasComma = byte === COMMA;
    if ((byte === POINT || byte === COMMA) && at < limit) {
      const fractionStart = ++at;
      for (byte = bytes[at] as number; isDigit(byte) && at < limit; byte = bytes[++at] as number) {
        mantissa = mantissa * 10 + (byte - ZERO);
      }
      exponent = fractionStart - at;
    }
    if (!hasWholePart && exponent === 0) return false;

    if ((byte | 0x20) === LOWER_E && at + 1 < limit) {
      byte = bytes[++at] as number;
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = bytes[++at] as number;
      if (!isDigit(byte)) return false;
      let written = 0;
      for (; isDigit(byte) && at < limit; byte = bytes[++at] as number) written = written * 10 + (byte - ZERO);
      exponent += sign * written;
    }
    if (!isWhitespace(byte)) return false;

    this.#start = start;
    this.end = at;
    if (at - start > QUICK_LENGTH || Math.abs(exponent) > QUICK_EXPONENT) {
      this.estimate = this.exact(bytes);
      return Number.isFinite(this.estimate);
    }
    this.estimate = (negative ? -mantissa : mantissa) * (POWERS_OF_TEN[exponent + QUICK_EXPONENT] as number);
    return true;
  }

  /** The double nearest to the last number read. */
  exact(bytes: Buffer): number {
    const text = bytes.toString('latin1', this.#start, this.end);
    return Number(this.hasComma ? text.replace(',', '.') : text);
  }
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

/** NaN unless all of `text` is one decimal number. */
export function parseDecimal(text: string): number {
  const bytes = Buffer.from(`${text}\n`);
  const reader = new NumberReader();
  const isNumber = reader.read(bytes, 0) && !reader.hasComma && reader.end === bytes.length - 1;
  return isNumber ? reader.exact(bytes) : Number.NaN;
}

/** Meeting either bound is enough. */
export class Tolerance {
  readonly #absolute: number;
  readonly #relative: number;

  constructor(absolute: number, relative: number) {
    this.#absolute = absolute;
    this.#relative = relative;
  }

  allows(answer: number, output: number): boolean {
    return this.#roomLeft(answer, output) >= 0;
  }

  /** Whether two estimates are so close that their exact values must be allowed. */
  surelyAllows(answer: number, output: number): boolean {
    return this.#roomLeft(answer, output) >= (Math.abs(answer) + Math.abs(output)) * ESTIMATE_ERROR;
  }

  #roomLeft(answer: number, output: number): number {
    return Math.max(this.#absolute, this.#relative * Math.abs(answer)) - Math.abs(output - answer);
  }
}
