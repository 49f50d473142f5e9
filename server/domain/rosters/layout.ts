// How a roster's table is laid out: what separates its cells, where its headers are, and what each column holds.

import { invalid } from '../../base/refusal.ts';
import { columnsOf } from './columns.ts';
import { readTable } from './read-table.ts';
import {
  type Columns,
  MAX_HEADER_ROW,
  namesPeople,
  type Reading,
  SEPARATORS,
  type Separator,
  splitColumns,
} from './reading.ts';

/** Some rows below the last that may be the header are read too, to see what its columns hold. */
const TOP_ROWS = MAX_HEADER_ROW + 5;

interface Table {
  separator: Separator;
  /** The first rows. */
  top: string[][];
}

export interface Layout extends Table {
  /** The header row's number: 0 if there is none, and null if the organiser has to say. */
  headerRow: number | null;
  columns: Columns;
  /** No header was found, and each row looked like a name. */
  isBareList: boolean;
}

interface Header extends Table {
  headerRow: number;
  columns: Columns;
}

const filledIn = (cells: string[]): number => cells.filter(Boolean).length;
const widthOf = ({ top, headerRow }: Header): number => filledIn(top[headerRow - 1] ?? []);

/** Counts up to the last column that holds anything. */
export const columnCount = (rows: string[][]): number =>
  Math.max(0, ...rows.map((cells) => cells.findLastIndex(Boolean) + 1));

function headerAt(table: Table, headerRow: number, formsTeams: boolean): Header {
  const { top } = table;
  return { ...table, headerRow, columns: columnsOf(top[headerRow - 1] ?? [], top.slice(headerRow), formsTeams) };
}

/** A title is narrower than the header below it. A row of data is not, whatever its cells happen to say. */
function isBetter(header: Header, best: Header): boolean {
  const isWider = widthOf(header) > widthOf(best);
  const moreKnown = filledIn(header.columns) - filledIn(best.columns);
  if (header.separator === best.separator) return isWider && moreKnown > 0;
  return moreKnown > 0 || (moreKnown === 0 && isWider);
}

/** The separator and the row under which the most headers are recognised. */
function bestHeader(tables: Table[], { headerRow }: Reading, formsTeams: boolean): Header | null {
  const rows = headerRow === undefined ? Array.from({ length: MAX_HEADER_ROW }, (_, index) => index + 1) : [headerRow];
  let best: Header | null = null;
  for (const table of tables) {
    for (const row of rows) {
      const header = headerAt(table, row, formsTeams);
      if (namesPeople(header.columns) && (!best || isBetter(header, best))) best = header;
    }
  }
  return best;
}

/** Whether its only separators are commas as in "Lovelace, Ada". A spreadsheet puts no space after its own. */
const looksLikeNames = (text: string): boolean => !/[\t;|]|,(?! +\p{L})/u.test(text);

/** The table under each separator that it may have. */
async function tablesOf(text: string, separators: Separator[], field: string): Promise<Table[]> {
  const bytes = Buffer.from(text);
  const tables: Table[] = [];
  const faults: (string | null)[] = [];
  for (const separator of separators) {
    const top: string[][] = [];
    faults.push(await readTable(bytes, SEPARATORS[separator], (cells) => top.push(cells) < TOP_ROWS));
    tables.push({ separator, top });
  }
  // Quotes that make no sense under one separator may under another.
  if (faults.every(Boolean)) throw invalid(faults[0] as string).at(field);
  return tables;
}

function widest(tables: Table[]): Table {
  const splitRows = ({ top }: Table): number => top.filter((cells) => cells.length > 1).length;
  const cellsIn = ({ top }: Table): number => filledIn(top.flat());
  return tables.toSorted((a, b) => splitRows(b) - splitRows(a) || cellsIn(b) - cellsIn(a))[0] as Table;
}

async function workOutLayout(text: string, reading: Reading, field: string, formsTeams: boolean): Promise<Layout> {
  const separators: Separator[] = reading.separator ? [reading.separator] : ['comma', 'semicolon', 'tab', 'bar'];
  let tables = await tablesOf(text, separators, field);
  let header = bestHeader(tables, reading, formsTeams);
  if (!reading.separator && !reading.columns?.includes(',') && looksLikeNames(text)) {
    const lines = await tablesOf(text, ['none'], field);
    const wholeLine = bestHeader(lines, reading, formsTeams);
    if (wholeLine?.headerRow === header?.headerRow) [tables, header] = [lines, wholeLine];
  }
  if (header) return { ...header, isBareList: false };
  const table = widest(tables);
  const holdsNames =
    columnCount(table.top) === 1 && table.top.every(([cell]) => !cell || /^[^@]*\p{L}[^@]*$/u.test(cell));
  if (holdsNames) {
    const isBareList = reading.headerRow === undefined && !reading.columns;
    return { ...table, headerRow: reading.headerRow ?? 0, columns: ['name'], isBareList };
  }
  const { columns } = headerAt(table, reading.headerRow ?? 1, formsTeams);
  return { ...table, headerRow: reading.headerRow ?? (filledIn(columns) > 0 ? 1 : null), columns, isBareList: false };
}

/** What `reading` says holds, and the rest is worked out. `text` came from `field`. */
export async function layoutOf(text: string, reading: Reading, field: string, formsTeams: boolean): Promise<Layout> {
  const layout = await workOutLayout(text, reading, field, formsTeams);
  if (!reading.columns) return layout;
  const columns = splitColumns(reading.columns);
  const width = Math.max(...layout.top.map((cells) => cells.length));
  if (layout.headerRow === null)
    throw invalid('Say which row holds the headers, or that none does (0).').at('headerRow');
  if (columnCount([columns]) > width)
    throw invalid(`The roster has no column ${columnCount([columns])}. Check what separates its cells.`).at('columns');
  if (columns.includes('team') && !formsTeams)
    throw invalid('This contest has no teams. Raise its team size first, or take that column as the name.').at(
      'columns',
    );
  return { ...layout, columns };
}
