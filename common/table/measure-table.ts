import type { FileData } from '../text/file-data.ts';
import type { Phrase } from '../words/phrases.ts';
import type { CellKind, MeasureName } from './measures.ts';
import { MEASURES } from './measures.ts';
import { cellsOf, isEmptyRow, numberIn, readingsOf, readLines, TableFault } from './read-rows.ts';

const MOST_ROWS = 5_000_000;
const HEADER_WITHIN_ROWS = 20;
const LARGEST_NUMBER = 1e15;
const LONGEST_QUOTE = 40;

/** Where a table's id and value lie. */
interface Layout {
  separator: string;
  id: number;
  value: number;
  /** How many cells the header has. */
  width: number;
}

interface Truth {
  headers: { id: string; value: string };
  rowOf: Map<string | number, number>;
  values: Float64Array;
  /** Labels are numbered, by their text or by the number that they are. */
  labels: Map<string | number, number>;
  hasTextLabels: boolean;
  /** Each row's place in `USAGES`. */
  usages: Uint8Array;
}

const USAGES = ['public', 'private', 'ignored'] as const;

const rowsFor = (usage: (typeof USAGES)[number], usages: Uint8Array, column: Float64Array): Float64Array => {
  const wanted = USAGES.indexOf(usage);
  const rows = new Float64Array(usages.reduce((count, one) => count + Number(one === wanted), 0));
  for (let row = 0, kept = 0; row < column.length; row++)
    if (usages[row] === wanted) rows[kept++] = column[row] as number;
  return rows;
};

const quoted = (cell: string): string => cell.slice(0, LONGEST_QUOTE).toWellFormed();
const plain = (header: string): string => header.toLowerCase();

function fitOrFault(cell: string, number: number, kind: Exclude<CellKind, 'label'>, row: number): number {
  const fits = {
    number: Math.abs(number) <= LARGEST_NUMBER,
    probability: number >= 0 && number <= 1,
    binary: number === 0 || number === 1,
  };
  if (fits[kind]) return number;
  throw new TableFault({ code: 'bad-cell', row, cell: quoted(cell), kind });
}

/** The same for 7, 007, 7.0 and R's 7e+00. Longer numbers would lose digits, and 0e12 is hexadecimal, so those stay text. */
function idKey(id: string, separator: string): string | number {
  const number = /^[+-]?\d+([.,]\d+)?(e\+\d+)?$/i.test(id) ? numberIn(id, separator) : Number.NaN;
  return Number.isSafeInteger(number) ? number : id;
}

function answerLayout(line: string): { layout: Layout; headers: Truth['headers']; usage: number } {
  const [{ separator, cells } = { separator: ',', cells: [] }] = readingsOf(line);
  // pandas and R put a nameless index first.
  const [id = -1, value = -1, another] = cells.flatMap((cell, column) =>
    cell && plain(cell) !== 'usage' ? column : [],
  );
  const isData = [id, value].some((column) => !Number.isNaN(numberIn(cells[column] ?? '', separator)));
  if (value === -1 || another !== undefined || isData) throw new TableFault({ code: 'answer-columns' });
  return {
    layout: { separator, id, value, width: cells.length },
    headers: { id: cells[id] ?? '', value: cells[value] ?? '' },
    usage: cells.map(plain).indexOf('usage'),
  };
}

function idAndValue(
  line: string,
  { separator, id, value, width }: Layout,
  row: number,
  shift = 0,
): [string, string, string[]] {
  const cells = cellsOf(line, separator);
  if (cells.length > width + shift && cells.slice(width + shift).some((cell) => cell.trim()))
    throw new TableFault({ code: 'extra-cells', row });
  return [cells[id + shift]?.trim() ?? '', cells[value + shift]?.trim() ?? '', cells];
}

async function readTruth(path: string, measure: MeasureName): Promise<Truth> {
  const { truth: kind } = MEASURES[measure];
  const [rowOf, labels, values] = [
    new Map<string | number, number>(),
    new Map<string | number, number>(),
    [] as number[],
  ];
  const usages: number[] = [];
  let head: ReturnType<typeof answerLayout> | undefined;
  await readLines(path, (line, row) => {
    if (isEmptyRow(line) || (!head && /^sep=.$/.test(line))) return;
    if (!head) {
      head = answerLayout(line);
      return;
    }
    const [id, cell, cells] = idAndValue(line, head.layout, row);
    const usage = head.usage === -1 ? 'public' : (cells[head.usage]?.trim() ?? '');
    usages.push((USAGES as readonly string[]).indexOf(plain(usage)));
    if (usages.at(-1) === -1) throw new TableFault({ code: 'bad-cell', row, cell: quoted(usage), kind: 'usage' });
    const [key, number] = [idKey(id, head.layout.separator), numberIn(cell, head.layout.separator)];
    if (rowOf.set(key, values.length).size === values.length)
      throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    if (values.length === MOST_ROWS) throw new TableFault({ code: 'answer-rows', most: MOST_ROWS });
    if (kind !== 'label') return void values.push(fitOrFault(cell, number, kind, row));
    if (!cell) throw new TableFault({ code: 'bad-cell', row, cell, kind });
    const label = Number.isNaN(number) ? cell : number;
    if (!labels.has(label)) labels.set(label, labels.size);
    values.push(labels.get(label) as number);
  });
  if (!head || values.length === 0) throw new TableFault({ code: 'answer-rows', most: MOST_ROWS });
  // Contestants are told the headers, which must not be a row of the answer.
  if (labels.has(head.headers.value)) throw new TableFault({ code: 'answer-columns' });
  const hasTextLabels = [...labels.keys()].some((label) => typeof label === 'string');
  const truth = {
    headers: head.headers,
    rowOf,
    values: Float64Array.from(values),
    labels,
    hasTextLabels,
    usages: Uint8Array.from(usages),
  };
  if (!usages.includes(0)) throw new TableFault({ code: 'no-public-rows' });
  for (const usage of measure === 'auc' ? (['public', 'private'] as const) : []) {
    const part = rowsFor(usage, truth.usages, truth.values);
    if (part.length > 0 && part.every((value) => value === part[0])) throw new TableFault({ code: 'one-class' });
  }
  return truth;
}

/** Null for a line that is no header, such as a title. `isData` where the file has none, and starts with its first row. */
function outputLayout(line: string, { headers, rowOf }: Truth): (Layout & { isData: boolean }) | null {
  for (const { separator, cells } of readingsOf(line)) {
    const names = cells.map(plain);
    const others = names.flatMap((name, column) =>
      name && ![plain(headers.id), 'usage'].includes(name) && !/^unnamed/.test(name) ? column : [],
    );
    const [namedId, namedValue] = [names.indexOf(plain(headers.id)), names.indexOf(plain(headers.value))];
    // An index with no name is the id only where nothing else is. A lone other column is the value, whatever it is called.
    const id = namedId === -1 && namedValue > 0 && names[0] === '' ? 0 : namedId;
    const value = namedValue === -1 && others.length === 1 ? (others[0] as number) : namedValue;
    if (id !== -1 && value !== -1) return { separator, id, value, width: cells.length, isData: false };
    if (cells.length === 2 && rowOf.has(idKey(cells[0] ?? '', separator)))
      return { separator, id: 0, value: 1, width: 2, isData: true };
  }
  return null;
}

async function readPredictions(data: FileData, truth: Truth, measure: MeasureName): Promise<Float64Array> {
  const { prediction: kind } = MEASURES[measure];
  const predicted = new Float64Array(truth.values.length).fill(Number.NaN);
  const noHeader = (): TableFault =>
    new TableFault({ code: 'no-header', id: quoted(truth.headers.id), value: quoted(truth.headers.value) });
  let [layout, shift]: [ReturnType<typeof outputLayout>, number | undefined] = [null, undefined];
  await readLines(data, (line, row) => {
    if (isEmptyRow(line)) return;
    if (!layout) {
      layout = outputLayout(line, truth);
      if (!layout && row >= HEADER_WITHIN_ROWS) throw noHeader();
      if (!layout?.isData) return;
    }
    // R's write.table starts each row with a quoted name, and has no header for that.
    shift ??= Number(line.startsWith('"') && cellsOf(line, layout.separator).length === layout.width + 1);
    const [id, cell] = idAndValue(line, layout, row, shift);
    const place = truth.rowOf.get(idKey(id, layout.separator));
    if (place === undefined) throw new TableFault({ code: 'unknown-id', row, id: quoted(id) });
    if (!Number.isNaN(predicted[place])) throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    const number = numberIn(cell, layout.separator);
    if (kind !== 'label' || !truth.hasTextLabels) fitOrFault(cell, number, kind === 'label' ? 'number' : kind, row);
    if (!cell) throw new TableFault({ code: 'bad-cell', row, cell, kind });
    predicted[place] = kind === 'label' ? (truth.labels.get(Number.isNaN(number) ? cell : number) ?? -1) : number;
  });
  if (!layout) throw noHeader();
  const missing = predicted.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  for (const [id, place] of missing > 0 ? truth.rowOf : []) {
    if (Number.isNaN(predicted[place])) throw new TableFault({ code: 'missing-id', id: quoted(`${id}`), missing });
  }
  return predicted;
}

export type Measured = { value: number; finalValue: number | null } | { fault: Phrase; isInAnswer: boolean };

/** Measures a table of predictions against the answer's, matching their rows by id. */
export async function measureTable(answerPath: string, outputData: FileData, measure: MeasureName): Promise<Measured> {
  let truth: Truth | undefined;
  try {
    truth = await readTruth(answerPath, measure);
    const [{ usages, values }, predicted] = [truth, await readPredictions(outputData, truth, measure)];
    const valueOn = (usage: 'public' | 'private'): number =>
      MEASURES[measure].of(rowsFor(usage, usages, values), rowsFor(usage, usages, predicted));
    return {
      value: valueOn('public'),
      finalValue: usages.includes(USAGES.indexOf('private')) ? valueOn('private') : null,
    };
  } catch (error) {
    if (error instanceof TableFault) return { fault: error.phrase, isInAnswer: !truth };
    throw error;
  }
}
