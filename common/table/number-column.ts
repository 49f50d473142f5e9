import { withoutLookAlikes } from '../text/look-alikes.ts';
import type { StoredText } from '../words/phrases.ts';
import { quoted, TableFault } from './read-rows.ts';

const MAX_MAGNITUDE = 1e15;
const MAX_NUMBER_LENGTH = 400;

const FITS = {
  number: (number: number) => Math.abs(number) <= MAX_MAGNITUDE,
  'above-minus-one': (number: number) => number > -1 && number <= MAX_MAGNITUDE,
  whole: Number.isInteger,
  probability: (number: number) => number >= 0 && number <= 1,
  binary: (number: number) => number === 0 || number === 1,
};

export type NumberKind = keyof typeof FITS;

type Mark = '.' | ',';
const OTHER_MARK = { '.': ',', ',': '.' } as const;

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** 1.250 and 1,250: the mark is either a decimal one or a thousands separator. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** Matches numbers with thousands separators, such as 1,250,000 and 1.250,5. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;
const TRUTHS = new Map([
  ['true', 1],
  ['false', 0],
]);

interface ParsedNumber {
  /** NaN if the cell is no number. An ambiguous mark is taken as a decimal one. */
  number: number;
  mark: Mark | null;
  isAmbiguous: boolean;
}

function parseNumber(cell: string): ParsedNumber {
  if (cell.length > MAX_NUMBER_LENGTH) return { number: Number.NaN, mark: null, isAmbiguous: false };
  const isPlain = NUMBER.test(cell);
  const text = isPlain ? cell : withoutLookAlikes(cell).trim();
  const withPoint = isPlain ? cell : text.replace(',', '.');
  if (isPlain || NUMBER.test(withPoint)) {
    const mark = text !== withPoint ? ',' : text.includes('.') ? '.' : null;
    return { number: Number(withPoint), mark, isAmbiguous: text[text.length - 4] === mark && AMBIGUOUS.test(text) };
  }
  const thousands = GROUPED.exec(text)?.[1] as Mark | undefined;
  const number = thousands ? Number(text.replaceAll(thousands, '').replace(',', '.')) : TRUTHS.get(text.toLowerCase());
  return { number: number ?? Number.NaN, mark: thousands ? OTHER_MARK[thousands] : null, isAmbiguous: false };
}

export const isNumber = (cell: string): boolean => FITS.number(parseNumber(cell).number);

/** The ambiguous cells that have one mark. */
interface Undecided {
  places: number[];
  first: { row: number; cell: string };
  /** The fault of the first cell that would not fit the column if its mark were a decimal mark. */
  cellFault?: StoredText;
}

/** Reads a column of numbers. What `1.250` means is decided once, at the end, by the column's other cells. */
export class NumberColumn {
  readonly #decimalMarks = new Set<Mark>();
  readonly #undecided = new Map<Mark, Undecided>();

  constructor(
    readonly kind: NumberKind,
    readonly separator: string,
  ) {}

  /** The cell's number, for the caller to keep at `place` until `settle` has corrected it. */
  read(cell: string, row: number, place: number): number {
    const { kind } = this;
    const fits = FITS[kind];
    const { number, mark, isAmbiguous } = parseNumber(cell);
    const cellFault: StoredText | undefined = fits(number)
      ? undefined
      : { code: 'bad-cell', row, cell: quoted(cell), kind };
    if (mark && isAmbiguous && fits(1000)) {
      const undecided = this.#undecided.get(mark) ?? { places: [], first: { row, cell } };
      undecided.places.push(place);
      undecided.cellFault ??= cellFault;
      this.#undecided.set(mark, undecided);
    } else if (cellFault) throw new TableFault(cellFault);
    else if (mark) this.#decimalMarks.add(mark);
    return number;
  }

  /** Corrects the numbers whose mark parts thousands. Where the column does not tell, they stay, and the doubt is returned. */
  settle(numbers: number[] | Float64Array): StoredText | null {
    // With no other cell to go by, the separator tells the locale: spreadsheets use semicolons where the comma is decimal.
    const expected = this.separator === ';' ? ',' : '.';
    let doubt: StoredText | null = null;
    for (const [mark, { places, first, cellFault }] of this.#undecided) {
      const isDecimal = this.#decimalMarks.has(mark);
      const partsThousands = this.#decimalMarks.has(OTHER_MARK[mark]);
      if (partsThousands && !isDecimal) {
        for (const place of places) numbers[place] = Math.round(1000 * (numbers[place] as number));
      } else if (partsThousands || (!isDecimal && mark !== expected)) {
        doubt ??= { code: 'ambiguous-number', ...first };
      } else if (cellFault) throw new TableFault(cellFault);
    }
    return doubt;
  }

  /** Whether the column's numbers have a decimal comma, and never a decimal point. */
  get hasDecimalComma(): boolean {
    const marks = this.#decimalMarks.size > 0 ? this.#decimalMarks : this.#undecided;
    return marks.has(',') && !marks.has('.');
  }
}
