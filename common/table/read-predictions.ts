import type { FileData } from '../text/file-data.ts';
import { isAsciiText } from '../text/letters.ts';
import { withTextFile } from '../text/text-file.ts';
import type { Classes } from './classes.ts';
import { idKey, lenientKey } from './keys.ts';
import { NumberColumn } from './number-column.ts';
import { type PredictedColumn, predictedLabels, publicClassesOf } from './predicted-labels.ts';
import type { Answer } from './read-answer.ts';
import {
  cellsByColumn,
  cellsOf,
  HEADER_WITHIN_ROWS,
  isEmptyRow,
  type Layout,
  quoted,
  readingsOf,
  readLines,
  TableFault,
} from './read-rows.ts';

const MAX_HEADERS_SHOWN = 200;

export interface Predicted {
  /** In the order of the answer's rows. */
  values: Float64Array;
  names: string[] | null;
}

/** A class called 1 may head its column as 1.0. */
const headerKey = (header: string, separator: string): string => lenientKey(`${idKey(header, separator)}`);

/** Each header's column, or -1. The exact spelling comes first, as two classes may differ only in case. */
function columnsOf(headers: string[], cells: string[], separator: string): number[] {
  const keys = cells.map((cell) => headerKey(cell, separator));
  return headers.map((header) =>
    cells.includes(header) ? cells.indexOf(header) : keys.indexOf(headerKey(header, separator)),
  );
}

/** Reads a header line, or gives null for another, such as a title. `isData` means that the file has no header. */
function outputLayout(line: string, { idHeader, wanted, rowOf }: Answer): (Layout & { isData: boolean }) | null {
  const idName = lenientKey(idHeader);
  const isSingle = wanted.headers.length === 1;
  for (const { separator, cells } of readingsOf(line)) {
    const names = cells.map(lenientKey);
    const others = names.flatMap((name, column) =>
      name && ![idName, 'usage'].includes(name) && !/^unnamed/.test(name) ? column : [],
    );
    const namedId = names.indexOf(idName);
    const named = columnsOf(wanted.headers, cells, separator);
    // An index with no name is the id only where nothing else is. A lone other column is the value, whatever it is called.
    const id = namedId === -1 && !named.includes(-1) && names[0] === '' ? 0 : namedId;
    const values = isSingle && named[0] === -1 && others.length === 1 ? others : named;
    if (new Set([-1, id, ...values]).size === values.length + 2)
      return { separator, id, values, width: cells.length, isData: false };
    if (isSingle && cells.length === 2 && rowOf.has(idKey(cells[0] ?? '', separator)))
      return { separator, id: 0, values: [1], width: 2, isData: true };
  }
  return null;
}

function textColumn(isInCodePage: boolean): PredictedColumn {
  const names: string[] = [];
  return {
    names,
    read: (cell) => names.push(cell) - 1,
    settle: () => (isInCodePage && !names.every(isAsciiText) ? { code: 'not-utf-8' } : null),
  };
}

function columnsFor({ wanted, targets, usages }: Answer, separator: string, isInCodePage: boolean): PredictedColumn[] {
  const { headers, kind } = wanted;
  if (kind === 'text') return headers.map(() => textColumn(isInCodePage));
  if (kind !== 'label') return headers.map(() => new NumberColumn(kind, separator));
  return targets.map((target) => {
    const classes = target.classes as Classes;
    return predictedLabels(publicClassesOf(usages, target, classes), classes, { separator, isInCodePage });
  });
}

function refuseMissingRows({ rowOf }: Answer, predicted: Float64Array): void {
  const missing = predicted.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  for (const [id, place] of missing > 0 ? rowOf : []) {
    if (Number.isNaN(predicted[place])) throw new TableFault({ code: 'missing-id', id: quoted(`${id}`), missing });
  }
}

/** An output's columns. Throws a `TableFault` for one that cannot be measured. */
export async function readPredictions(data: FileData, answer: Answer): Promise<Predicted[]> {
  const { idHeader, wanted, rowOf } = answer;
  const isInCodePage = await withTextFile(data, (file) => file.isInCodePage());
  const value = wanted.headers.map(quoted).join().slice(0, MAX_HEADERS_SHOWN).toWellFormed();
  const noHeader = new TableFault({ code: 'no-header', id: quoted(idHeader), value });
  const predicted = wanted.headers.map(() => new Float64Array(rowOf.size).fill(Number.NaN));
  const first = predicted[0] as Float64Array;
  let table: { layout: Layout; columns: PredictedColumn[]; shift?: number } | undefined;
  await readLines(data, (line, row) => {
    if (isEmptyRow(line)) return;
    if (!table) {
      const layout = outputLayout(line, answer);
      if (!layout && row >= HEADER_WITHIN_ROWS) throw noHeader;
      if (!layout) return;
      table = { layout, columns: columnsFor(answer, layout.separator, isInCodePage) };
      if (!layout.isData) return;
    }
    const { layout, columns } = table;
    // R's write.table starts each row with a quoted name, and has no header for that.
    table.shift ??= Number(line.startsWith('"') && cellsOf(line, layout.separator).length === layout.width + 1);
    const cellAt = cellsByColumn(line, layout, row, table.shift);
    const id = cellAt(layout.id);
    const place = rowOf.get(idKey(id, layout.separator));
    if (place === undefined && isInCodePage && !isAsciiText(id)) throw new TableFault({ code: 'not-utf-8' });
    if (place === undefined) throw new TableFault({ code: 'unknown-id', row, id: quoted(id) });
    if (!Number.isNaN(first[place])) throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    columns.forEach((column, index) => {
      (predicted[index] as Float64Array)[place] = column.read(cellAt(layout.values[index] as number), row, place);
    });
  });
  if (!table) throw noHeader;
  // An output with rows missing is refused whatever its labels are, or the message would be a free test of them.
  refuseMissingRows(answer, first);
  return table.columns.map((column, index) => {
    const values = predicted[index] as Float64Array;
    const fault = column.settle(values);
    if (fault) throw new TableFault(fault);
    return { values, names: column.names ?? null };
  });
}
