// Which of an answer's columns hold its ids, its values and its usages.

import { lenientKey } from './keys.ts';
import { isNumber } from './number-column.ts';
import { type Layout, readingsOf, TableFault } from './read-rows.ts';

export const MAX_COLUMNS = 500;

/** Matches id, row_id, Row ID and PassengerId, but not paid. */
export const namesAnId = (header: string): boolean => /(^|[\W_])id$/i.test(header) || /\p{Ll}I[dD]$/u.test(header);

export interface Head {
  layout: Layout;
  idHeader: string;
  valueHeaders: string[];
  usage: number;
}

/** The ways to read the row of headers, the likelier first. */
export function headsOf(line: string, hasLabels: boolean): [Head, Head?] {
  const [{ separator, cells } = { separator: ',', cells: [] }] = readingsOf(line);
  const usage = cells.map(lenientKey).indexOf('usage');
  // pandas and R put a nameless index first.
  const named = cells.flatMap((cell, column) => (cell && column !== usage ? column : []));
  const header = (column: number): string => cells[column] ?? '';
  const [first = -1, second = -1] = named;
  // Among several columns of values, a number may be the name of a class.
  const isData = (named.length > 2 ? [first] : named).map(header).some(isNumber);
  if (second === -1 || isData || new Set(named.map(header)).size < named.length)
    throw new TableFault({ code: 'answer-columns' });
  if (named.length > MAX_COLUMNS + 1) throw new TableFault({ code: 'many-columns', most: MAX_COLUMNS });
  const headWith = (id: number): Head => {
    const values = named.filter((column) => column !== id);
    const layout = { separator, id, values, width: cells.length };
    return { layout, idHeader: header(id), valueHeaders: values.map(header), usage };
  };
  const inOrder = headWith(first);
  const later = named.find((column) => column !== first && namesAnId(header(column)));
  if (later === undefined) return [inOrder];
  // A header such as class_id may as well be that of the labels.
  const mayBeLabels = hasLabels && lenientKey(header(later)) !== 'id';
  return mayBeLabels || namesAnId(header(first)) ? [inOrder, headWith(later)] : [headWith(later), inOrder];
}
