import { count } from '../../../common/format.ts';
import { invalid } from '../../base/refusal.ts';
import { isCanvasHeader, isGroupListHeader } from './columns.ts';
import { wholeId } from './find-people.ts';
import { columnCount, type Layout, layoutOf } from './layout.ts';
import { readTable } from './read-table.ts';
import { type Column, type Columns, MAX_MAPPED_COLUMNS, namesPeople, type Reading, SEPARATORS } from './reading.ts';

const MAX_ROWS = 50_000;
const MAX_LISTED_ROWS = 20;
const MAX_SHOWN_CELL = 40;

/** Canvas's row of maxima, and the line that tells Excel a file's separator. */
const NOBODY = /^(points possible|sep=.?)$/i;

export interface RosterRow {
  /** The row's number, as a spreadsheet shows it. */
  row: number;
  username: string;
  id: string;
  name: string;
  affiliation: string;
  email: string;
  loginId: string;
  group: string;
  /** The sections that `group` may be a list of. Empty if it is plainly one. */
  sections: string[];
  team: string;
  password: string;
  fault: string | null;
}

export interface Roster {
  /** Empty while no column is known to name people. */
  rows: RosterRow[];
  /** Cut down to what the preview shows. */
  layout: Layout;
  ignoredColumns: string[];
  /** The file is from a course system, which puts all of a student's sections in one cell. */
  listsSections: boolean;
  /** What its reader should check. */
  warnings: string[];
}

const isEmail = (text: string): boolean => /^[^\s@]{1,64}@[^\s@]{1,255}$/.test(text);

/** Chinese, Japanese and Korean names begin with the family's. */
const fullName = (first: string, last: string): string =>
  (/^[\p{sc=Han}\p{sc=Hangul}]+$/u.test(last) ? `${last} ${first}` : `${first} ${last}`).trim();

function rowReader({ columns, separator }: Layout, width: number): (cells: string[], row: number) => RosterRow {
  const positions = new Map(columns.map((use, position) => [use, position]));
  const overflow = `It has more cells than the rows above. Put quotes round a cell that holds "${SEPARATORS[separator]}".`;
  return (cells, row) => {
    const cell = (column: Column): string => cells[positions.get(column) ?? -1] ?? '';
    const username = wholeId(cell('username') || cell('usernameAndId'));
    return {
      row,
      username,
      id: wholeId(cell('id') || cell('usernameAndId')),
      name: cell('name') || fullName(cell('firstName'), cell('lastName')) || username,
      affiliation: cell('affiliation'),
      email: [cell('email'), cell('loginId')].find(isEmail)?.toLowerCase() ?? '',
      loginId: wholeId(cell('loginId')),
      group: cell('group'),
      sections: [],
      team: cell('team'),
      password: cell('password'),
      fault: cells.slice(width).some(Boolean) ? overflow : null,
    };
  };
}

/** Canvas's gradebook has rows without an id for its settings, and a student of its own for teachers to try things as. */
function isCanvasExtra(header: string[], cells: string[]): boolean {
  const idColumn = header.findIndex((cell) => /^id$/i.test(cell));
  return !cells[idColumn] || /^(student,? test|test student)$/i.test(cells.slice(0, idColumn).join(' '));
}

/** Canvas's test student may be named in the teacher's language. It always comes last, and its login id is a SHA-1. */
function endsWithTestStudent(rows: RosterRow[]): boolean {
  const first = rows.findIndex(({ loginId }) => /^[0-9a-f]{40}$/.test(loginId));
  return first >= 0 && first === rows.length - 1;
}

/** Beside usernames, a column such as "team id" may well repeat, and then identifies nobody. */
function withoutRepeatingIds(columns: Columns, rows: RosterRow[]): Columns {
  const ids = rows.flatMap(({ id }) => id.toLowerCase() || []);
  if (new Set(ids).size === ids.length || !rows.every(({ username, id }) => username && username !== id))
    return columns;
  for (const row of rows) row.id = '';
  return columns.map((use) => (use === 'id' ? '' : use));
}

interface Noted {
  row: number;
  text: string;
}

function warningOf(what: string, noted: Noted[]): string[] {
  const listed = noted.slice(0, MAX_LISTED_ROWS).map(({ row, text }) => `${row} (${text.slice(0, MAX_SHOWN_CELL)})`);
  if (noted.length > listed.length) listed.push(`and ${count(noted.length - listed.length, 'other')}`);
  return noted.length > 0 ? [`${what}: ${listed.join(', ')}.`] : [];
}

async function readPeople(text: string, layout: Layout, field: string): Promise<Pick<Roster, 'rows' | 'warnings'>> {
  const { top, columns } = layout;
  const headerRow = layout.headerRow ?? 0;
  const header = top[headerRow - 1] ?? [];
  const isCanvas = isCanvasHeader(header);
  const firstFilled = headerRow > 0 ? header : (top.find((cells) => cells.some(Boolean)) ?? []);
  const readRow = rowReader(layout, Math.max(firstFilled.length, columns.length));
  const emailColumn = columns.indexOf('email');
  const repeatsHeader = (cells: string[]): boolean =>
    cells.length === header.length && cells.every((cell, column) => cell === header[column]);
  const rows: RosterRow[] = [];
  const passedOver: Noted[] = [];
  const badAddresses: Noted[] = [];
  let isWithinLimit = true;
  const fault = await readTable(Buffer.from(text), SEPARATORS[layout.separator], (cells, row) => {
    if (cells.some(Boolean) && !repeatsHeader(cells)) {
      const person = readRow(cells, row);
      const isNobody = isCanvas ? isCanvasExtra(header, cells) : !person.id && NOBODY.test(person.name);
      const address = cells[emailColumn];
      if (row <= headerRow || isNobody) passedOver.push({ row, text: cells.find(Boolean) ?? '' });
      else if (rows.push(person) && address && !isEmail(address)) badAddresses.push({ row, text: address });
    }
    isWithinLimit = row - headerRow <= MAX_ROWS;
    return isWithinLimit;
  });
  if (fault) throw invalid(fault).at(field);
  if (!isWithinLimit) throw invalid(`A roster is limited to ${MAX_ROWS} rows. Split it.`).at(field);
  if (isCanvas && endsWithTestStudent(rows))
    passedOver.push(...rows.splice(-1).map(({ row, name }) => ({ row, text: name })));
  if (rows.length === 0) throw invalid('The roster has headers but nobody below them.').at(field);
  const warnings = [
    ...warningOf('Rows passed over, as they name nobody', passedOver),
    ...warningOf('Rows whose e-mail address is not valid, and is left out', badAddresses),
  ];
  if (layout.isBareList)
    warnings.push(
      'No header was found, so each row is taken as a name, the first one too. If not, choose the columns.',
    );
  return { rows, warnings };
}

const UNMAPPED = 'No header says which column holds the names. Choose the columns.';

/** Reads a table as spreadsheets save it. `text` is already decoded, with LF line ends, and came from `field`. */
export async function parseRoster(
  text: string,
  field = 'roster',
  formsTeams = false,
  reading: Reading = {},
): Promise<Roster> {
  const layout = await layoutOf(text, reading, field, formsTeams);
  if (columnCount(layout.top) === 0) throw invalid('The roster begins with empty rows. Remove them.').at(field);
  const { rows, warnings } = namesPeople(layout.columns)
    ? await readPeople(text, layout, field)
    : { rows: [], warnings: [UNMAPPED] };
  const columns = reading.columns ? layout.columns : withoutRepeatingIds(layout.columns, rows);
  const header = layout.top[(layout.headerRow ?? 0) - 1] ?? [];
  const width = Math.min(columnCount(layout.top), MAX_MAPPED_COLUMNS);
  return {
    rows,
    warnings,
    layout: {
      ...layout,
      columns: Array.from({ length: width }, (_, position) => columns[position] ?? ''),
      top: layout.top.map((cells) => cells.slice(0, width).map((cell) => cell.slice(0, MAX_SHOWN_CELL))),
    },
    ignoredColumns: header.filter((name, position) => name && !columns[position]),
    listsSections: isCanvasHeader(header) || isGroupListHeader(header[columns.indexOf('group')] ?? ''),
  };
}
