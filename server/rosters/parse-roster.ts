import { parse } from 'csv-parse/sync';
import { invalid } from '../refusal.ts';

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

function split(text: string, delimiter: string, rows: number): string[][] {
  const options = { delimiter, to: rows, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
  return parse(text, options).map((cells: string[]) =>
    // ="007" is how a spreadsheet is told to keep the zeros.
    cells.map((cell) =>
      cell
        .replace(/^="(.*)"$/, '$1')
        .replace(/[\u200b\ufeff]/g, '')
        .replace(/\s+/g, ' ')
        .trim()
        .normalize(),
    ),
  );
}

function columnsOf(cells: string[]): Map<Column, number> {
  const plain = cells.map((cell) => cell.toLowerCase().replace(/\(.*\)|[^a-z]/g, ''));
  const columns = new Map<Column, number>();
  for (const [column, names] of Object.entries(HEADERS) as [Column, string[]][]) {
    const found = names.find((name) => plain.includes(name));
    if (found) columns.set(column, plain.indexOf(found));
  }
  return columns;
}

/** The delimiter and the row under which the most headers are recognised. Rows above it are titles. */
function findHeader(text: string, field: string): { delimiter: string; index: number; columns: Map<Column, number> } {
  let best = { delimiter: ',', index: 0, columns: new Map<Column, number>() };
  let bestWidth = 0;
  for (const delimiter of DELIMITERS) {
    let start: string[][];
    try {
      start = split(text, delimiter, HEADER_WITHIN_ROWS);
    } catch {
      continue; // Quotes that make no sense under this delimiter may under another.
    }
    start.forEach((cells, index) => {
      const columns = columnsOf(cells);
      const width = columns.size > 0 ? cells.filter(Boolean).length : 0;
      if (columns.size < best.columns.size || (columns.size === best.columns.size && width <= bestWidth)) return;
      [best, bestWidth] = [{ delimiter, index, columns }, width];
    });
  }
  if (!(['username', 'name', 'firstName', 'lastName'] as const).some((column) => best.columns.has(column))) {
    const quotes = text.includes('"') ? ' Close any open quote.' : '';
    const remedy = `Put a row of headers above the contestants: just "name" will do.${quotes}`;
    throw invalid(`No column is headed "name" or "username". ${remedy}`).at(field);
  }
  return best;
}

/** Reads a table as spreadsheets save it. `text` is already decoded, with LF line ends, and came from `field`. */
export function parseRoster(text: string, field = 'roster'): Roster {
  const { delimiter, index, columns } = findHeader(text, field);
  let records: string[][];
  try {
    records = split(text, delimiter, MOST_ROWS + HEADER_WITHIN_ROWS + 1);
  } catch (error) {
    throw invalid(`The roster is not a well-formed table: ${(error as Error).message}. Save it again as CSV.`).at(
      field,
    );
  }
  if (records.length - index - 1 > MOST_ROWS)
    throw invalid(`A roster is limited to ${MOST_ROWS} rows. Split it.`).at(field);

  const header = records[index] ?? [];
  const rows = records.flatMap((cells, at): RosterRow[] => {
    if (at <= index || !cells.some(Boolean) || cells.join() === header.join()) return [];
    const cell = (column: Column): string => cells[columns.get(column) ?? -1] ?? '';
    // In some languages' spreadsheets, "Name" beside "Surname" is the given name.
    const given = columns.has('firstName') || !columns.has('lastName') ? cell('firstName') : cell('name');
    const personal = `${given} ${cell('lastName')}`.trim();
    const name =
      (columns.has('lastName') && !columns.has('firstName') ? personal : cell('name') || personal) || cell('username');
    const overflows = cells.slice(header.length).some(Boolean);
    const fault = overflows
      ? `It has more cells than the header. Put quotes round a cell that holds "${delimiter}".`
      : null;
    return [
      {
        row: at + 1,
        username: cell('username'),
        name,
        affiliation: cell('affiliation'),
        password: cell('password'),
        fault,
      },
    ];
  });
  const used = new Set(columns.values());
  return { rows, ignoredColumns: header.filter((name, column) => name && !used.has(column)) };
}
