import type { StoredText } from '../words/phrases.ts';
import { type Classes, classify } from './classes.ts';
import { type IdKey, idKey, lenientKey } from './keys.ts';
import { MEASURES, type MeasureName } from './measures.ts';
import { isNumber, NumberColumn } from './number-column.ts';
import { idAndValue, isEmptyRow, type Layout, quoted, readingsOf, readLines, TableFault } from './read-rows.ts';

const MAX_ROWS = 5_000_000;

export const USAGES = ['public', 'private', 'ignored'] as const;

export type Usage = (typeof USAGES)[number];

export interface Answer {
  headers: { id: string; value: string };
  rowOf: Map<IdKey, number>;
  /** Numbers, or the numbers of classes. */
  values: Float64Array;
  /** The labels' classes, or null if the values are numbers. */
  classes: Classes | null;
  hasDecimalComma: boolean;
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

/** Matches id, row_id, Row ID and PassengerId, but not paid. */
export const namesAnId = (header: string): boolean => /(^|[\W_])id$/i.test(header) || /\p{Ll}I[dD]$/u.test(header);

interface Head {
  layout: Layout;
  headers: Answer['headers'];
  usage: number;
}

/** The ways to read the row of headers, the likelier first. */
function headsOf(line: string, measure: MeasureName): [Head, Head?] {
  const [{ separator, cells } = { separator: ',', cells: [] }] = readingsOf(line);
  const usage = cells.map(lenientKey).indexOf('usage');
  // pandas and R put a nameless index first.
  const [first = -1, second = -1, another] = cells.flatMap((cell, column) => (cell && column !== usage ? column : []));
  const header = (column: number): string => cells[column] ?? '';
  if (second === -1 || another !== undefined || [first, second].map(header).some(isNumber))
    throw new TableFault({ code: 'answer-columns' });
  const headWith = (id: number, value: number): Head => ({
    layout: { separator, id, value, width: cells.length },
    headers: { id: header(id), value: header(value) },
    usage,
  });
  const inOrder = headWith(first, second);
  const reversed = headWith(second, first);
  if (!namesAnId(header(second))) return [inOrder];
  // A header such as class_id may as well be that of the labels.
  const mayBeLabels = MEASURES[measure].truth === 'label' && lenientKey(header(second)) !== 'id';
  return mayBeLabels || namesAnId(header(first)) ? [inOrder, reversed] : [reversed, inOrder];
}

/** Gathers the cells of the value's column, whose type is decided once all are there. */
interface ValueColumn {
  add(cell: string, row: number): void;
  finish(): Pick<Answer, 'values' | 'classes' | 'hasDecimalComma' | 'doubt'>;
}

function numberColumn(column: NumberColumn): ValueColumn {
  const numbers: number[] = [];
  return {
    add: (cell, row) => void numbers.push(column.read(cell, row, numbers.length)),
    finish() {
      const doubt = column.settle(numbers);
      return { values: Float64Array.from(numbers), classes: null, hasDecimalComma: column.hasDecimalComma, doubt };
    },
  };
}

function labelColumn({ layout, headers }: Head): ValueColumn {
  const labels = new Map<string, number>();
  const rows = [] as number[];
  return {
    add(cell, row) {
      if (!cell) throw new TableFault({ code: 'bad-cell', row, cell, kind: 'label' });
      if (!labels.has(cell)) labels.set(cell, labels.size);
      rows.push(labels.get(cell) as number);
    },
    finish() {
      // Contestants are told the headers, which must not be a row of the answer.
      if (labels.has(headers.value)) throw new TableFault({ code: 'answer-columns' });
      const { classes, classOf } = classify([...labels.keys()], layout.separator);
      const values = Float64Array.from(rows).map((label) => classOf[label] as number);
      return { values, classes, hasDecimalComma: false, doubt: null };
    },
  };
}

/** `headFrom` is given the row of headers. */
async function readRows(path: string, measure: MeasureName, headFrom: (line: string) => Head): Promise<Answer> {
  const { truth: kind } = MEASURES[measure];
  const rowOf = new Map<IdKey, number>();
  const usages = [] as number[];
  let table: (Head & { column: ValueColumn }) | undefined;
  await readLines(path, (line, row) => {
    if (isEmptyRow(line) || (!table && /^sep=.$/.test(line))) return;
    if (!table) {
      const head = headFrom(line);
      const column = kind === 'label' ? labelColumn(head) : numberColumn(new NumberColumn(kind, head.layout.separator));
      table = { ...head, column };
      return;
    }
    if (usages.length === MAX_ROWS) throw new TableFault({ code: 'answer-rows', most: MAX_ROWS });
    const [id, cell, cells] = idAndValue(line, table.layout, row);
    const usage = table.usage === -1 ? 'public' : (cells[table.usage]?.trim() ?? '');
    const place = usages.push((USAGES as readonly string[]).indexOf(usage.toLowerCase())) - 1;
    if (usages[place] === -1) throw new TableFault({ code: 'bad-cell', row, cell: quoted(usage), kind: 'usage' });
    if (rowOf.set(idKey(id, table.layout.separator), place).size === place)
      throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    table.column.add(cell, row);
  });
  if (!table || usages.length === 0) throw new TableFault({ code: 'answer-rows', most: MAX_ROWS });
  return { headers: table.headers, rowOf, usages: Uint8Array.from(usages), ...table.column.finish() };
}

/** Where the table cannot be read with the likelier column as its ids, the other is tried. */
async function readByHeaders(path: string, measure: MeasureName): Promise<Answer> {
  let heads: [Head, Head?] | undefined;
  try {
    return await readRows(path, measure, (line) => {
      heads = headsOf(line, measure);
      return heads[0];
    });
  } catch (error) {
    const other = heads?.[1];
    if (!other || !(error instanceof TableFault)) throw error;
    const answer = await readRows(path, measure, () => other).catch(() => Promise.reject(error));
    const { id, value } = other.headers;
    return namesAnId(id) ? answer : { ...answer, doubt: { code: 'id-column', header: value, fault: error.message } };
  }
}

/** Throws a `TableFault` for an answer that nothing can be measured against. */
export async function readAnswer(path: string, measure: MeasureName): Promise<Answer> {
  const answer = await readByHeaders(path, measure);
  if (!answer.usages.includes(USAGES.indexOf('public'))) throw new TableFault({ code: 'no-public-rows' });
  for (const usage of measure === 'auc' ? (['public', 'private'] as const) : []) {
    const part = rowsFor(usage, answer.usages, answer.values);
    if (part.length > 0 && part.every((value) => value === part[0])) throw new TableFault({ code: 'one-class' });
  }
  return answer;
}
