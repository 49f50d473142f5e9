import { isWhitespace, NO_BYTES, viewOf } from '../text/bytes.ts';

/** A longer token is text, whatever it holds. */
export const MAX_NUMBER_BYTES = 1024;

export const POINT = 0x2e;
export const COMMA = 0x2c;
const PLUS = 0x2b;
const MINUS = 0x2d;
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
  /** An estimate of the last number, within `ESTIMATE_ERROR` of its value. */
  estimate = Number.NaN;
  #bytes: Buffer = NO_BYTES;
  #view = viewOf(NO_BYTES);
  #start = 0;

  /** Whether the token at `start` is a finite number. It must end in the buffer or be too long for a number. */
  read(bytes: Buffer, start: number): boolean {
    if (bytes !== this.#bytes) {
      this.#bytes = bytes;
      this.#view = viewOf(bytes);
    }
    let at = start;
    let byte = bytes[at] as number;
    const sign = byte === MINUS ? -1 : 1;
    if (byte === MINUS || byte === PLUS) byte = bytes[++at] as number;

    const digitsStart = at;
    let mantissa = 0;
    let exponent = 0;
    for (; isDigit(byte); byte = bytes[++at] as number) mantissa = mantissa * 10 + (byte & 15);
    const hasWholePart = at > digitsStart;
    this.hasComma = byte === COMMA;
    if (byte === POINT || byte === COMMA) {
      const fractionStart = ++at;
      for (const view = this.#view, last = bytes.length - 4; at <= last; at += 4) {
        const digits = view.getInt32(at, true) ^ 0x30303030;
        if ((((digits + 0x76767676) | digits) & 0x80808080) !== 0) break;
        mantissa = mantissa * 10_000 + valueOfFourDigits(digits);
      }
      for (byte = bytes[at] as number; isDigit(byte); byte = bytes[++at] as number)
        mantissa = mantissa * 10 + (byte & 15);
      exponent = fractionStart - at;
    }
    if (!hasWholePart && exponent === 0) return false;

    this.#start = start;
    this.end = at;
    if (!isWhitespace(byte)) exponent += this.#readExponent(bytes);
    if (this.end - start <= QUICK_LENGTH && Math.abs(exponent) <= QUICK_EXPONENT) {
      this.estimate = sign * mantissa * (POWERS_OF_TEN[(exponent + QUICK_EXPONENT) | 0] as number);
      return true;
    }
    if (Number.isNaN(exponent) || this.end - start > MAX_NUMBER_BYTES) return false;
    this.estimate = this.exact();
    return Number.isFinite(this.estimate);
  }

  /** Reads on from `end`. NaN unless the rest of the token is an exponent. */
  #readExponent(bytes: Buffer): number {
    let at = this.end;
    if (((bytes[at++] as number) | 0x20) !== LOWER_E) return Number.NaN;
    const sign = bytes[at] === MINUS ? -1 : 1;
    if (bytes[at] === MINUS || bytes[at] === PLUS) at++;
    const digitsStart = at;
    let value = 0;
    for (; isDigit(bytes[at] as number); at++) value = value * 10 + ((bytes[at] as number) & 15);
    this.end = at;
    return at > digitsStart && isWhitespace(bytes[at] as number) ? sign * value : Number.NaN;
  }

  /** The double nearest to the last number read. */
  exact(): number {
    const text = this.#bytes.toString('latin1', this.#start, this.end);
    return Number(this.hasComma ? text.replace(',', '.') : text);
  }
}

function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** The digits are one to a byte, the first lowest. Neighbours are joined in pairs, and then the pairs. */
function valueOfFourDigits(digits: number): number {
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return (pairs & 0xff) * 100 + (pairs >>> 16);
}

/** NaN unless all of `text` is one decimal number. */
export function parseDecimal(text: string): number {
  const bytes = Buffer.from(`${text}\n`);
  const reader = new NumberReader();
  const isNumber = reader.read(bytes, 0) && !reader.hasComma && reader.end === bytes.length - 1;
  return isNumber ? reader.exact() : Number.NaN;
}

/** A number is accepted if it meets either the absolute or the relative tolerance. */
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
