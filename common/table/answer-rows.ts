// Reads an answer's rows, with its values as one kind of cell.

import type { StoredText } from '../words/phrases.ts';
import { type Head, headsOf, namesAnId } from './answer-head.ts';
import { type Classes, classify } from './classes.ts';
import { type IdKey, idKey } from './keys.ts';
import type { CellKind } from './measures.ts';
import { NumberColumn } from './number-column.ts';
import { cellsByColumn, isEmptyRow, quoted, readLines, TableFault } from './read-rows.ts';

const MAX_ROWS = 5_000_000;
export const MAX_CELLS = 20_000_000;

export const USAGES = ['public', 'private', 'ignored'] as const;

export type Usage = (typeof USAGES)[number];

/** A column of values to be predicted. */
export interface Target {
  header: string;
  /** Numbers, or the numbers of classes or texts. */
  values: Float64Array;
  /** Null unless the values are labels. */
  classes: Classes | null;
  /** What the values stand for. Null if they are numbers. */
  names: string[] | null;
  hasDecimalComma: boolean;
  /** A cell has digits that its number would lose, as 0012 has. */
  hasCodes?: boolean;
  doubt: StoredText | null;
}

export interface AnswerRows {
  idHeader: string;
  rowOf: Map<IdKey, number>;
  targets: Target[];
  /** Each row's place in `USAGES`. */
  usages: Uint8Array;
  /** What could have been meant otherwise. A doubt stops a test case from being added, but not one that is in use. */
  doubt: StoredText | null;
}

export function rowsFor(usage: Usage, usages: Uint8Array, column: Float64Array): Float64Array {
  const wanted = USAGES.indexOf(usage);
  const rows = new Float64Array(usages.reduce((count, one) => count + Number(one === wanted), 0));
  for (let row = 0, kept = 0; row < column.length; row++)
    if (usages[row] === wanted) rows[kept++] = column[row] as number;
  return rows;
}

/** Gathers the cells of a column, whose type is decided once all are there. */
interface TargetReader {
  add(cell: string, row: number): void;
  finish(): Target;
}

function numberReader(header: string, column: NumberColumn): TargetReader {
  const numbers: number[] = [];
  let hasCodes = false;
  return {
    add(cell, row) {
      hasCodes ||= /^(0\d|\d{16})/.test(cell);
      numbers.push(column.read(cell, row, numbers.length));
    },
    finish() {
      const doubt = column.settle(numbers);
      const { hasDecimalComma } = column;
      return {
        header,
        values: Float64Array.from(numbers),
        classes: null,
        names: null,
        hasDecimalComma,
        hasCodes,
        doubt,
      };
    },
  };
}

function wordReader(header: string, kind: 'label' | 'text', separator: string): TargetReader {
  const words = new Map<string, number>();
  const rows = [] as number[];
  return {
    add(cell, row) {
      if (!cell && kind === 'label') throw new TableFault({ code: 'bad-cell', row, cell, kind });
      if (!words.has(cell)) words.set(cell, words.size);
      rows.push(words.get(cell) as number);
    },
    finish() {
      // Contestants are told the headers, which must not be a row of the answer.
      if (words.has(header)) throw new TableFault({ code: 'answer-columns' });
      const read = { header, values: Float64Array.from(rows), hasDecimalComma: false, doubt: null };
      if (kind === 'text') return { ...read, classes: null, names: [...words.keys()] };
      const { classes, classOf } = classify([...words.keys()], separator);
      return { ...read, values: read.values.map((label) => classOf[label] as number), classes, names: classes.names };
    },
  };
}

/** `headFrom` is given the row of headers. */
async function readRows(path: string, kind: CellKind, headFrom: (line: string) => Head): Promise<AnswerRows> {
  const rowOf = new Map<IdKey, number>();
  const usages = [] as number[];
  let table: (Head & { readers: TargetReader[]; most: number }) | undefined;
  await readLines(path, (line, row) => {
    if (isEmptyRow(line) || (!table && /^sep=.$/.test(line))) return;
    if (!table) {
      const head = headFrom(line);
      const { separator } = head.layout;
      const readers = head.valueHeaders.map((header) =>
        kind === 'label' || kind === 'text'
          ? wordReader(header, kind, separator)
          : numberReader(header, new NumberColumn(kind, separator)),
      );
      table = { ...head, readers, most: Math.min(MAX_ROWS, Math.floor(MAX_CELLS / readers.length)) };
      return;
    }
    const { layout, readers, most } = table;
    if (usages.length === most) throw new TableFault({ code: 'answer-rows', most });
    const cellAt = cellsByColumn(line, layout, row);
    const id = cellAt(layout.id);
    const usage = table.usage === -1 ? 'public' : cellAt(table.usage);
    const place = usages.push((USAGES as readonly string[]).indexOf(usage.toLowerCase())) - 1;
    if (usages[place] === -1) throw new TableFault({ code: 'bad-cell', row, cell: quoted(usage), kind: 'usage' });
    if (rowOf.set(idKey(id, layout.separator), place).size === place)
      throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    for (let index = 0; index < readers.length; index++)
      readers[index]?.add(cellAt(layout.values[index] as number), row);
  });
  if (!table || usages.length === 0) throw new TableFault({ code: 'answer-rows', most: MAX_ROWS });
  const targets = table.readers.map((reader) => reader.finish());
  const doubt = targets.find((target) => target.doubt)?.doubt ?? null;
  return { idHeader: table.idHeader, rowOf, usages: Uint8Array.from(usages), targets, doubt };
}

/** Where the table cannot be read with the likelier column as its ids, the other is tried. */
export async function readAnswerRows(path: string, kind: CellKind): Promise<AnswerRows> {
  let heads: [Head, Head?] | undefined;
  try {
    return await readRows(path, kind, (line) => {
      heads = headsOf(line, kind === 'label');
      return heads[0];
    });
  } catch (error) {
    const [likelier, other] = heads ?? [];
    if (!likelier || !other || !(error instanceof TableFault)) throw error;
    const answer = await readRows(path, kind, () => other).catch(() => Promise.reject(error));
    if (namesAnId(other.idHeader)) return answer;
    return { ...answer, doubt: { code: 'id-column', header: likelier.idHeader, fault: error.message } };
  }
}
