import { invalid } from '../../base/refusal.ts';
import { readTable } from './read-table.ts';

const MOST_ROWS = 50_000;
const HEADER_WITHIN_ROWS = 20;
const DELIMITERS = [',', ';', '\t', '|'];

/** Headers are compared in lower case, without spaces or punctuation. Earlier ones win. */
const HEADERS = {
  username: ['username', 'user', 'login', 'handle', 'account', 'userid', 'studentid', 'teamid', 'id'],
  name: ['teamname', 'name', 'fullname', 'displayname', 'studentname', 'team', 'contestant', 'student', 'pupil'],
  firstName: ['firstname', 'givenname', 'forename', 'first'],
  lastName: ['lastname', 'surname', 'familyname', 'last'],
  affiliation: [
    'affiliation',
    'school',
    'institution',
    'organisation',
    'organization',
    'university',
    'company',
    'class',
  ],
  password: ['password'],
};

type Column = keyof typeof HEADERS;

export interface RosterRow {
  /** As a spreadsheet numbers it. */
  row: number;
  username: string;
  name: string;
  affiliation: string;
  password: string;
  fault: string | null;
}

export interface Roster {
  rows: RosterRow[];
  ignoredColumns: string[];
}

interface Header {
  delimiter: string;
  row: number;
  cells: string[];
  columns: Map<Column, number>;
}

function columnsOf(cells: string[]): Map<Column, number> {
  const plain = cells.map((cell) => cell.toLowerCase().replace(/\([^()]*\)|[^a-z]/g, ''));
  const columns = new Map<Column, number>();
  for (const [column, names] of Object.entries(HEADERS) as [Column, string[]][]) {
    const found = names.find((name) => plain.includes(name));
    if (found) columns.set(column, plain.indexOf(found));
  }
  return columns;
}

/** The delimiter and the row under which the most headers are recognised. Rows above it are titles. */
async function findHeader(bytes: Buffer, field: string): Promise<Header> {
  let best: Header = { delimiter: ',', row: 0, cells: [], columns: new Map() };
  let bestWidth = 0;
  const faults: (string | null)[] = [];
  for (const delimiter of DELIMITERS) {
    const consider = (cells: string[], row: number): boolean => {
      const columns = columnsOf(cells);
      const width = columns.size > 0 ? cells.filter(Boolean).length : 0;
      if (columns.size > best.columns.size || (columns.size === best.columns.size && width > bestWidth))
        [best, bestWidth] = [{ delimiter, row, cells, columns }, width];
      return row < HEADER_WITHIN_ROWS;
    };
    faults.push(await readTable(bytes, delimiter, consider));
  }
  if ((['username', 'name', 'firstName', 'lastName'] as const).some((column) => best.columns.has(column))) return best;
  // Quotes that make no sense under one delimiter may under another.
  const fault = faults.every(Boolean) ? faults[0] : null;
  const quotes = bytes.includes('"') ? ' Close any open quote.' : '';
  const remedy = `Put a row of headers above the contestants: just "name" will do.${quotes}`;
  throw invalid(fault ?? `No column is headed "name" or "username". ${remedy}`).at(field);
}

function rosterRow(header: Header, cells: string[], row: number): RosterRow {
  const { columns, delimiter } = header;
  const cell = (column: Column): string => cells[columns.get(column) ?? -1] ?? '';
  // In some languages' spreadsheets, "Name" beside "Surname" is the given name.
  const given = columns.has('firstName') || !columns.has('lastName') ? cell('firstName') : cell('name');
  const personal = `${given} ${cell('lastName')}`.trim();
  const name =
    (columns.has('lastName') && !columns.has('firstName') ? personal : cell('name') || personal) || cell('username');
  const overflows = cells.slice(header.cells.length).some(Boolean);
  const fault = overflows
    ? `It has more cells than the header. Put quotes round a cell that holds "${delimiter}".`
    : null;
  return { row, username: cell('username'), name, affiliation: cell('affiliation'), password: cell('password'), fault };
}

/** Reads a table as spreadsheets save it. `text` is already decoded, with LF line ends, and came from `field`. */
export async function parseRoster(text: string, field = 'roster'): Promise<Roster> {
  const bytes = Buffer.from(text);
  const header = await findHeader(bytes, field);
  const repeatsHeader = (cells: string[]): boolean =>
    cells.length === header.cells.length && cells.every((cell, column) => cell === header.cells[column]);
  const rows: RosterRow[] = [];
  let isWithinLimit = true;
  const fault = await readTable(bytes, header.delimiter, (cells, row) => {
    if (row > header.row && cells.some(Boolean) && !repeatsHeader(cells)) rows.push(rosterRow(header, cells, row));
    isWithinLimit = row - header.row <= MOST_ROWS;
    return isWithinLimit;
  });
  if (fault) throw invalid(fault).at(field);
  if (!isWithinLimit) throw invalid(`A roster is limited to ${MOST_ROWS} rows. Split it.`).at(field);
  const used = new Set(header.columns.values());
  return { rows, ignoredColumns: header.cells.filter((name, column) => name && !used.has(column)) };
}
