import { invalid } from '../../base/refusal.ts';
import { readTable } from './read-table.ts';

/** Headers are compared in lower case, without spaces or punctuation. Earlier ones win. Moodle's and Canvas's are among them. */
const HEADERS = {
  username: ['username', 'user', 'login', 'handle', 'account', 'userid', 'studentid', 'teamid', 'id'],
  id: ['idnumber', 'userid', 'studentid', 'teamid', 'id', 'sisuserid', 'studentnumber'],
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
  email: ['emailaddress', 'email', 'mail', 'sisloginid'],
  group: ['section', 'sectionname', 'group', 'groups', 'group1', 'division'],
  password: ['password'],
  team: ['team', 'teamname', 'teamid'],
};

const HEADER_WITHIN_ROWS = 20;
const DELIMITERS = [',', ';', '\t', '|'];

export type Column = keyof typeof HEADERS;

export interface Header {
  delimiter: string;
  row: number;
  cells: string[];
  columns: Map<Column, number>;
}

/** Digits stay, or "Team 1" would be a header. */
export const plainHeader = (cell: string): string => cell.toLowerCase().replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '');

/** Where a contest has no teams, a team is one account, and its name that account's. */
function columnsOf(cells: string[], formsTeams: boolean): Map<Column, number> {
  const plain = cells.map(plainHeader);
  const columns = new Map<Column, number>();
  for (const [column, names] of Object.entries(HEADERS) as [Column, string[]][]) {
    const found = names.find(
      (name) => plain.includes(name) && (column === 'team') === (formsTeams && HEADERS.team.includes(name)),
    );
    if (found) columns.set(column, plain.indexOf(found));
  }
  return columns;
}

const namesPeople = ({ columns }: Header): boolean =>
  (['username', 'name', 'firstName', 'lastName'] as const).some((column) => columns.has(column));
const widthOf = ({ cells }: Header): number => cells.filter(Boolean).length;
const knownIn = ({ columns }: Header): number => new Set(columns.values()).size;

/** A title is narrower than the header below it. A row of data is not, whatever its cells happen to say. */
function isBetter(header: Header, best: Header | null): boolean {
  if (!namesPeople(header) || !best) return namesPeople(header);
  const isWider = widthOf(header) > widthOf(best);
  if (header.delimiter === best.delimiter) return isWider && knownIn(header) > knownIn(best);
  return knownIn(header) > knownIn(best) || (knownIn(header) === knownIn(best) && isWider);
}

/** The delimiter and the row under which the most headers are recognised. */
export async function findHeader(bytes: Buffer, field: string, formsTeams: boolean): Promise<Header> {
  let best: Header | null = null;
  const faults: (string | null)[] = [];
  for (const delimiter of DELIMITERS) {
    const consider = (cells: string[], row: number): boolean => {
      const header = { delimiter, row, cells, columns: columnsOf(cells, formsTeams) };
      if (isBetter(header, best)) best = header;
      return row < HEADER_WITHIN_ROWS;
    };
    faults.push(await readTable(bytes, delimiter, consider));
  }
  if (best) return best;
  // Quotes that make no sense under one delimiter may under another.
  const fault = faults.every(Boolean) ? faults[0] : null;
  const quotes = bytes.includes('"') ? ' Close any open quote.' : '';
  const remedy = `Put a row of headers above the contestants: just "name" will do.${quotes}`;
  throw invalid(fault ?? `No column is headed "name" or "username". ${remedy}`).at(field);
}
