// The page of one roster, from its preview to its passwords.

import type { Request } from 'express';
import { count, number } from '../../../common/format.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import type { Batch } from '../../domain/rosters/batches.ts';
import { namesFrom } from '../../domain/rosters/find-people.ts';
import type { PlannedRow } from '../../domain/rosters/plan-roster.ts';
import { mapPage, type Paged, pageOf } from '../http/paging.ts';
import { type ReadingView, readingView } from './reading-form.ts';
import { type SectionsView, sectionsView } from './section-form.ts';

const ROWS_ON_A_PAGE = 500;
const MAX_BAD_ROWS_LISTED = 200;
const MAX_IGNORED_COLUMNS_LISTED = 20;
const MAX_BAD_NAME_LENGTH = 100;

const BADGES = {
  new: { kind: '', text: 'New' },
  same: { kind: 'accepted', text: 'The same' },
  corrected: { kind: 'partial', text: 'Corrected' },
  kept: { kind: '', text: 'Not renamed' },
  conflict: { kind: 'wrong-answer', text: 'In conflict' },
};

const SCOREBOARD_READERS = {
  public: 'anybody who can reach the judge',
  contestants: 'only this contest’s contestants and staff',
  staff: 'only this contest’s staff',
};

interface RowView extends Pick<PlannedRow, 'row' | 'name' | 'affiliation' | 'note'> {
  identifiers: string;
  groupAndTeam: string;
  badge: { kind: string; text: string };
  newAccountText: string;
  /** Null where a new account is the only thing that can happen. */
  choice: { value: string; options: string[][] } | null;
}

interface Preview {
  state: 'preview';
  /** Null if no row could be read. */
  plan: { summary: string; ignoredColumns: string; importCount: number; hasConflicts: boolean } | null;
  /** Who would see the imported names. */
  privacy: string;
  warnings: string[];
  reading: ReadingView | null;
  sections: SectionsView;
  badRows: Pick<PlannedRow, 'row' | 'name' | 'fault'>[];
  unlistedBadRows: number;
  rows: Paged<RowView>;
  hasSeveralPages: boolean;
}

export type RosterView =
  | Preview
  | { state: 'working'; done: number; total: number }
  | { state: 'failed'; failure: string | null }
  | { state: 'done'; passwordCount: number; hasExistingAccounts: boolean; leftOutCount: number };

const dotted = (parts: Iterable<string>): string => [...parts].filter(Boolean).join(' · ');

function existingAccountOptions({ account, keepsDetails, name, username }: PlannedRow): string[][] {
  if (!account) return [];
  const verb = account.group === null ? 'Enter' : 'Keep';
  const affiliation = account.affiliation ? ` of ${account.affiliation}` : '';
  const keepsName = keepsDetails || name === account.name || name === username;
  return [['same', `${verb} the account ${account.username}${affiliation}${keepsName ? '' : ', and rename it'}`]];
}

/** A row that renames an account which the reader may not change is not shown as a correction. */
function outcomeOf(row: PlannedRow): keyof typeof BADGES | null {
  const { account, keepsDetails, match } = row;
  if (match !== 'corrected' || !keepsDetails || !account) return match;
  const { name, affiliation } = namesFrom(row, account);
  return name === account.name && affiliation === account.affiliation ? match : 'kept';
}

const privacyOf = ({ aliases, scoreboard }: Contest): string =>
  aliases
    ? 'The scoreboard shows aliases. Only staff see names, usernames and affiliations on it.'
    : `Names, usernames and affiliations appear on the scoreboard, which ${SCOREBOARD_READERS[scoreboard]} may see.`;

function rowView(row: PlannedRow): RowView {
  const isConflict = row.match === 'conflict';
  const newAccountText = `New account ${row.freeUsername}`;
  const options = [
    ...(isConflict ? [['', 'Choose']] : []),
    ...existingAccountOptions(row),
    ['new', newAccountText],
    ['skip', 'Leave it out'],
  ];
  return {
    row: row.row,
    name: row.name,
    affiliation: row.affiliation,
    note: row.note,
    identifiers: dotted(new Set([row.id, row.email, row.loginId])),
    groupAndTeam: dotted([row.group, row.team && `team ${row.team}`]),
    badge: BADGES[outcomeOf(row) ?? 'new'],
    newAccountText,
    choice: row.match === 'new' && !row.account ? null : { value: isConflict ? '' : row.choice, options },
  };
}

/** Conflicts are listed first, then the rows that have a note. */
const doubtOf = ({ match, note }: PlannedRow): number => (match === 'conflict' ? 2 : Number(note !== ''));

function previewOf(request: Request, contest: Contest, { plan, ignoredColumns, warnings, source }: Batch): Preview {
  const countOf = (outcome: keyof typeof BADGES): number => plan.filter((row) => outcomeOf(row) === outcome).length;
  const bad = plan.filter(({ match }) => !match);
  const good = plan.filter(({ match }) => match).sort((a, b) => doubtOf(b) - doubtOf(a));
  const rows = mapPage(pageOf(request, good, ROWS_ON_A_PAGE), rowView);
  const totals = {
    summary: [
      count(countOf('new'), 'new account'),
      `${number(countOf('same'))} the same as before`,
      `${number(countOf('corrected'))} corrected`,
      ...(countOf('kept') > 0 ? [`${number(countOf('kept'))} that only an admin can rename`] : []),
      `${number(countOf('conflict'))} in conflict`,
      `and ${count(bad.length, 'bad row')}`,
    ].join(', '),
    ignoredColumns: ignoredColumns.slice(0, MAX_IGNORED_COLUMNS_LISTED).join(', '),
    importCount: good.length,
    hasConflicts: countOf('conflict') > 0,
  };
  return {
    state: 'preview',
    plan: plan.length > 0 ? totals : null,
    privacy: privacyOf(contest),
    warnings,
    reading: source && readingView(source, contest),
    sections: sectionsView(plan),
    badRows: bad
      .slice(0, MAX_BAD_ROWS_LISTED)
      .map(({ row, name, fault }) => ({ row, name: name.slice(0, MAX_BAD_NAME_LENGTH) || 'no name', fault })),
    unlistedBadRows: Math.max(0, bad.length - MAX_BAD_ROWS_LISTED),
    rows,
    hasSeveralPages: rows.more || rows.page > 1,
  };
}

export function rosterView(request: Request, contest: Contest, batch: Batch): RosterView {
  const { state, plan, slips } = batch;
  if (state === 'preview') return previewOf(request, contest, batch);
  if (state === 'working') return { state, done: batch.done, total: slips.length };
  if (state === 'failed') return { state, failure: batch.failure };
  return {
    state,
    passwordCount: slips.length,
    hasExistingAccounts: plan.some(({ choice }) => choice === 'same'),
    leftOutCount: plan.filter(({ choice }) => choice === 'skip').length,
  };
}
