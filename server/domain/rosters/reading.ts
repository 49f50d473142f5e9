// What an organiser can say about how a roster is read. What they leave out is worked out from the file.

import { z } from 'zod';
import { blankOr, wholeNumber } from '../../base/fields.ts';
import { encodingField } from './code-pages.ts';

export const MAX_HEADER_ROW = 20;
export const MAX_MAPPED_COLUMNS = 100;

/** `none` makes each line one cell: no spreadsheet writes this control character. */
export const SEPARATORS = { comma: ',', semicolon: ';', tab: '\t', bar: '|', none: '\x1f' };

export type Separator = keyof typeof SEPARATORS;

/** What a column can hold, and what the preview calls that. */
export const COLUMN_USES = {
  name: 'Name',
  firstName: 'First name',
  lastName: 'Last name',
  username: 'Username',
  id: 'Id',
  usernameAndId: 'Username and id',
  email: 'E-mail address',
  loginId: 'Canvas login id',
  affiliation: 'Affiliation',
  group: 'Section',
  team: 'Team',
  password: 'Password',
};

export type Column = keyof typeof COLUMN_USES;

/** Each column's use, by position. An unused column has an empty string. */
export type Columns = (Column | '')[];

export const namesPeople = (columns: Columns): boolean =>
  (['name', 'firstName', 'lastName', 'username', 'usernameAndId'] as const).some((use) => columns.includes(use));

export const splitColumns = (list: string): Columns => list.split(',').map((use) => use.trim()) as Columns;

function faultOfColumns(columns: Columns): string | null {
  if (columns.length > MAX_MAPPED_COLUMNS) return `Only the first ${MAX_MAPPED_COLUMNS} columns can be chosen.`;
  const used = columns.filter((use) => use !== '');
  const unknown = used.find((use) => !Object.hasOwn(COLUMN_USES, use));
  if (unknown) return `A column cannot hold "${unknown.slice(0, 40)}". Use ${Object.keys(COLUMN_USES).join(', ')}.`;
  const single = used.flatMap((use): Column[] => (use === 'usernameAndId' ? ['username', 'id'] : [use]));
  const repeated = single.find((use, index) => single.indexOf(use) < index);
  if (repeated) return `"${COLUMN_USES[repeated]}" is chosen for two columns. Choose it for one.`;
  if (!namesPeople(used)) return 'Choose the column that holds the name or the username.';
  return used.includes('name') && used.includes('firstName') !== used.includes('lastName')
    ? 'Choose either the whole name, or a first name and a last name.'
    : null;
}

const SEPARATOR_NAMES = Object.keys(SEPARATORS) as Separator[];

export const separatorField = z.enum(SEPARATOR_NAMES, `Use ${SEPARATOR_NAMES.join(', ')}.`);

export const readingFields = encodingField.extend({
  separator: blankOr(separatorField),
  /** The number of the header row, or 0 if there is none. */
  headerRow: blankOr(wholeNumber(0, MAX_HEADER_ROW)),
  /** The columns' uses, such as `lastName,firstName,,email`. */
  columns: blankOr(
    z.string().superRefine((list, context) => {
      const fault = faultOfColumns(splitColumns(list));
      if (fault) context.addIssue(fault);
    }),
  ),
});

export type Reading = Partial<z.output<typeof readingFields>>;
