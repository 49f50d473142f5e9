import type { FileData } from '../text/file-data.ts';
import { isAsciiText } from '../text/letters.ts';
import { withTextFile } from '../text/text-file.ts';
import { idKey, lenientKey } from './keys.ts';
import { MEASURES, type MeasureName } from './measures.ts';
import { NumberColumn } from './number-column.ts';
import { type PredictedColumn, predictedLabels } from './predicted-labels.ts';
import type { Answer } from './read-answer.ts';
import {
  cellsOf,
  HEADER_WITHIN_ROWS,
  idAndValue,
  isEmptyRow,
  type Layout,
  quoted,
  readingsOf,
  readLines,
  TableFault,
} from './read-rows.ts';

/** Reads a header line, or gives null for another, such as a title. `isData` means that the file has no header. */
function outputLayout(line: string, { headers, rowOf }: Answer): (Layout & { isData: boolean }) | null {
  const idName = lenientKey(headers.id);
  const valueName = lenientKey(headers.value);
  for (const { separator, cells } of readingsOf(line)) {
    const names = cells.map(lenientKey);
    const others = names.flatMap((name, column) =>
      name && ![idName, 'usage'].includes(name) && !/^unnamed/.test(name) ? column : [],
    );
    const namedId = names.indexOf(idName);
    const namedValue = names.indexOf(valueName);
    // An index with no name is the id only where nothing else is. A lone other column is the value, whatever it is called.
    const id = namedId === -1 && namedValue > 0 && names[0] === '' ? 0 : namedId;
    const value = namedValue === -1 && others.length === 1 ? (others[0] as number) : namedValue;
    if (id !== -1 && value !== -1) return { separator, id, value, width: cells.length, isData: false };
    if (cells.length === 2 && rowOf.has(idKey(cells[0] ?? '', separator)))
      return { separator, id: 0, value: 1, width: 2, isData: true };
  }
  return null;
}

function refuseMissingRows({ rowOf }: Answer, predicted: Float64Array): void {
  const missing = predicted.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  for (const [id, place] of missing > 0 ? rowOf : []) {
    if (Number.isNaN(predicted[place])) throw new TableFault({ code: 'missing-id', id: quoted(`${id}`), missing });
  }
}

/** An output's values, in the order of the answer's rows. Throws a `TableFault` for one that cannot be measured. */
export async function readPredictions(data: FileData, answer: Answer, measure: MeasureName): Promise<Float64Array> {
  const { headers, rowOf, classes } = answer;
  const { prediction: kind } = MEASURES[measure];
  const isInCodePage = await withTextFile(data, (file) => file.isInCodePage());
  const columnFor = ({ separator }: Layout): PredictedColumn =>
    classes
      ? predictedLabels(answer, classes, { separator, isInCodePage })
      : new NumberColumn(kind as Exclude<typeof kind, 'label'>, separator);
  const noHeader = new TableFault({ code: 'no-header', id: quoted(headers.id), value: quoted(headers.value) });
  const predicted = new Float64Array(rowOf.size).fill(Number.NaN);
  let table: { layout: Layout; column: PredictedColumn; shift?: number } | undefined;
  await readLines(data, (line, row) => {
    if (isEmptyRow(line)) return;
    if (!table) {
      const layout = outputLayout(line, answer);
      if (!layout && row >= HEADER_WITHIN_ROWS) throw noHeader;
      if (!layout) return;
      table = { layout, column: columnFor(layout) };
      if (!layout.isData) return;
    }
    const { layout, column } = table;
    // R's write.table starts each row with a quoted name, and has no header for that.
    table.shift ??= Number(line.startsWith('"') && cellsOf(line, layout.separator).length === layout.width + 1);
    const [id, cell] = idAndValue(line, layout, row, table.shift);
    const place = rowOf.get(idKey(id, layout.separator));
    if (place === undefined && isInCodePage && !isAsciiText(id)) throw new TableFault({ code: 'not-utf-8' });
    if (place === undefined) throw new TableFault({ code: 'unknown-id', row, id: quoted(id) });
    if (!Number.isNaN(predicted[place])) throw new TableFault({ code: 'repeated-id', row, id: quoted(id) });
    predicted[place] = column.read(cell, row, place);
  });
  if (!table) throw noHeader;
  // An output with rows missing is refused whatever its labels are, or the message would be a free test of them.
  refuseMissingRows(answer, predicted);
  const fault = table.column.settle(predicted);
  if (fault) throw new TableFault(fault);
  return predicted;
}
