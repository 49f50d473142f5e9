// The gradebook as a plain table, and as Moodle and Canvas import it.

import { frequencies } from '../../../common/maps.ts';
import { csvLines } from '../../base/spreadsheet.ts';
import type { Gradebook, GradeColumn, Grades, Mark } from './gradebook.ts';

type File = Promise<Iterable<string>>;

function inWords(mark: Mark | null): number | string {
  if (!mark?.isWaiting) return mark?.points ?? '';
  return mark.points === 0 ? 'waiting' : `${mark.points} and waiting`;
}

export function plainCsv({ columns, rows }: Gradebook): File {
  const hasOwnIds = rows.some(({ rosterId, username }) => rosterId && rosterId !== username);
  return csvLines([
    ['username', 'name', 'group', ...columns.map(({ label }) => label), 'total', ...(hasOwnIds ? ['id'] : [])],
    ...rows.map(({ username, name, group, marks, total, rosterId }) => [
      ...[username, name, group],
      ...[...marks, total].map(inWords),
      ...(hasOwnIds ? [rosterId] : []),
    ]),
  ]);
}

/** A course system such as Moodle takes only numbers of which more is better, and an empty cell gives no grade. */
const gradesOf = ({ marks, total }: Grades): (number | string)[] =>
  [...marks, total].map((mark) => (!mark || mark.isWaiting || mark.isValue ? '' : mark.points));

/** The columns' titles, told apart by their labels where they repeat each other or one of the `reserved` headers. */
function titlesOf(columns: GradeColumn[], reserved: string[], written = (title: string) => title): string[] {
  const titles = columns.map(({ title }) => written(title));
  const counts = frequencies([...new Set(reserved), ...titles]);
  return columns.map(({ label }, index) => {
    const title = titles[index] as string;
    return counts.get(title) === 1 ? title : written(`${label}: ${title}`);
  });
}

/** What Moodle can find a student by. */
export const MOODLE_KEYS = {
  id: { header: 'ID number', words: 'ID number', of: (row: Grades) => row.rosterId },
  email: { header: 'Email address', words: 'e-mail address', of: (row: Grades) => row.email },
  username: { header: 'Username', words: 'username', of: (row: Grades) => row.username },
};

export type MoodleKey = keyof typeof MOODLE_KEYS;

export interface MoodleFile {
  key: MoodleKey;
  rows: Grades[];
  leftOut: { row: Grades; reason: string }[];
}

/** A row that Moodle cannot match ends its whole import. One with a blank key may even get to the student above it. */
function keyedBy(all: Grades[], key: MoodleKey): MoodleFile {
  const { words, of } = MOODLE_KEYS[key];
  const counts = frequencies(all.map((row) => of(row).toLowerCase()));
  const faultOf = (value: string): string | null => {
    if (!value) return `No roster of yours gave their ${words}.`;
    if (counts.get(value.toLowerCase()) !== 1) return `Somebody else has the same ${words}.`;
    return /^[=+\-@]/.test(value) ? `Their ${words} begins like a spreadsheet's formula.` : null;
  };
  const file: MoodleFile = { key, rows: [], leftOut: [] };
  for (const row of all) {
    const reason = faultOf(of(row));
    if (reason) file.leftOut.push({ row, reason });
    else file.rows.push(row);
  }
  return file;
}

/** The file for Moodle, by default with the key that omits the fewest rows. Usernames seldom match, so come last. */
export function moodleFile({ rows }: Gradebook, chosen: MoodleKey | undefined): MoodleFile {
  if (chosen) return keyedBy(rows, chosen);
  const byId = keyedBy(rows, 'id');
  const byEmail = keyedBy(rows, 'email');
  const best = byEmail.rows.length > byId.rows.length ? byEmail : byId;
  return best.rows.length > 0 ? best : keyedBy(rows, 'username');
}

/** Moodle asks which column to find students by, so only those that every row fills are written. */
export function moodleCsv({ columns, total }: Gradebook, { key, rows }: MoodleFile): File {
  const keys = (Object.keys(MOODLE_KEYS) as MoodleKey[])
    .filter((one) => one === key || keyedBy(rows, one).leftOut.length === 0)
    .map((one) => MOODLE_KEYS[one]);
  const headers = [...keys.map(({ header }) => header), 'Name'];
  const graded = [...columns, total];
  const titles = titlesOf(graded, headers);
  return csvLines([
    [...headers, ...graded.map(({ max }, index) => `${titles[index]}${max === null ? '' : ` (max ${max})`}`)],
    ...rows.map((row) => [...keys.map(({ of }) => of(row)), row.name, ...gradesOf(row)]),
  ]);
}

/** Canvas takes a file only if its first columns are just these. */
const CANVAS_HEADERS = ['Student', 'ID', 'SIS Login ID', 'Section'];

/** Canvas takes the 12 of "Sums (12)" for an assignment's id, and drops a column that is named like one of its totals. */
const canvasTitle = (title: string): string =>
  title
    .replace(/(\s)\((\d+)\)$/, '$1[$2]')
    .replace(/(?<=(?:Current|Final|Override) )(?:Score|Points|Grade)/g, (word) => word.toLowerCase());

export function canvasCsv({ columns, total, rows }: Gradebook): File {
  const graded = [...columns, total];
  // Canvas would take a row with these words in its name for the row of maxima.
  const nameOf = ({ name }: Grades): string => name.replaceAll('Points Possible', 'Points possible');
  return csvLines(
    [
      [...CANVAS_HEADERS, ...titlesOf(graded, CANVAS_HEADERS, canvasTitle)],
      // A cell with nothing in it, not even quotes, leaves an assignment's maximum as it is.
      ['Points Possible', null, null, null, ...graded.map(({ max }) => max)],
      ...rows.map((row) => [nameOf(row), row.rosterId, row.loginId || row.email, row.group, ...gradesOf(row)]),
    ],
    // Older releases of Canvas cannot read a byte-order mark before a quote.
    { hasByteOrderMark: false },
  );
}
