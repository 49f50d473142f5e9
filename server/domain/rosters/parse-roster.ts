import { invalid } from '../../base/refusal.ts';
import type { Column, Header } from './columns.ts';
import { findHeader, plainHeader } from './columns.ts';
import { wholeId } from './find-people.ts';
import { readTable } from './read-table.ts';

const MOST_ROWS = 50_000;

export interface RosterRow {
  /** As a spreadsheet numbers it. */
  row: number;
  username: string;
  id: string;
  name: string;
  affiliation: string;
  email: string;
  group: string;
  team: string;
  password: string;
  fault: string | null;
}

export interface Roster {
  rows: RosterRow[];
  ignoredColumns: string[];
  /** Rows that are nobody: titles, and those that Canvas adds. */
  passedOver: { row: number; text: string }[];
}

function rosterRow(header: Header, cells: string[], row: number): RosterRow {
  const { columns, delimiter } = header;
  const cell = (column: Column): string => cells[columns.get(column) ?? -1] ?? '';
  const username = wholeId(cell('username'));
  // In some languages' spreadsheets, "Name" beside "Surname" is the given name.
  const given = columns.has('firstName') || !columns.has('lastName') ? cell('firstName') : cell('name');
  const personal = `${given} ${cell('lastName')}`.trim();
  const name = (columns.has('lastName') && !columns.has('firstName') ? personal : cell('name') || personal) || username;
  const overflows = cells.slice(header.cells.length).some(Boolean);
  return {
    row,
    username,
    id: wholeId(cell('id')),
    name,
    affiliation: cell('affiliation'),
    email: /^[^\s@]{1,64}@[^\s@]{1,255}$/.test(cell('email')) ? cell('email').toLowerCase() : '',
    group: cell('group'),
    team: cell('team'),
    password: cell('password'),
    fault: overflows ? `It has more cells than the header. Put quotes round a cell that holds "${delimiter}".` : null,
  };
}

/** Canvas's gradebook has rows without an id for its settings, in the teacher's language, and a pupil of its own. */
function isNobody({ id, name }: RosterRow, isCanvas: boolean): boolean {
  return isCanvas ? !id || name === 'Student, Test' : !id && /^points possible$/i.test(name);
}

/** Reads a table as spreadsheets save it. `text` is already decoded, with LF line ends, and came from `field`. */
export async function parseRoster(text: string, field = 'roster', formsTeams = false): Promise<Roster> {
  const bytes = Buffer.from(text);
  const header = await findHeader(bytes, field, formsTeams);
  const isCanvas = /^student,id,(sis|section)/.test(header.cells.map(plainHeader).join());
  const repeatsHeader = (cells: string[]): boolean =>
    cells.length === header.cells.length && cells.every((cell, column) => cell === header.cells[column]);
  const { rows, passedOver }: Omit<Roster, 'ignoredColumns'> = { rows: [], passedOver: [] };
  let isWithinLimit = true;
  const fault = await readTable(bytes, header.delimiter, (cells, row) => {
    if (cells.some(Boolean) && !repeatsHeader(cells)) {
      const person = rosterRow(header, cells, row);
      if (row > header.row && !isNobody(person, isCanvas)) rows.push(person);
      else passedOver.push({ row, text: cells.find(Boolean) ?? '' });
    }
    isWithinLimit = row - header.row <= MOST_ROWS;
    return isWithinLimit;
  });
  if (fault) throw invalid(fault).at(field);
  if (!isWithinLimit) throw invalid(`A roster is limited to ${MOST_ROWS} rows. Split it.`).at(field);
  // Beside usernames, a column such as "team id" may well repeat, and then identifies nobody.
  const ids = rows.flatMap(({ id }) => id.toLowerCase() || []);
  if (new Set(ids).size < ids.length && rows.every(({ username, id }) => username && username !== id)) {
    header.columns.delete('id');
    for (const row of rows) row.id = '';
  }
  const used = new Set(header.columns.values());
  return { rows, passedOver, ignoredColumns: header.cells.filter((name, column) => name && !used.has(column)) };
}
