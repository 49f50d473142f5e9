import type { App } from '../../base/app.ts';
import { textLine } from '../../base/fields.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import { identifierShownTo } from '../accounts/roster-identifiers.ts';
import { usernameMaker } from '../accounts/usernames.ts';
import { accountFields, USER_COLUMNS, type User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { groupName } from '../contests/groups.ts';
import { mayAlterAccount } from '../contests/staff.ts';
import { type Account, type Finding, PeopleFinder } from './find-people.ts';
import { guessCounter } from './guess-counter.ts';
import type { RosterRow } from './parse-roster.ts';
import { withSections } from './sections.ts';
import { withOneSpelling } from './spellings.ts';

/** Whom a row is taken for: the account that was found, somebody new, or nobody. */
export const CHOICES = ['same', 'new', 'skip'] as const;

type Choice = (typeof CHOICES)[number];

export interface PlannedRow extends RosterRow, Omit<Finding, 'match'> {
  /** Null for a bad row. */
  match: Finding['match'] | null;
  choice: Choice;
  /** The account is not the reader's to change, so it would be entered with the names and identifiers that it has. */
  keepsDetails: boolean;
  /** What a new account would be called. */
  freeUsername: string;
}

export function actionOf({ choice, account }: PlannedRow): 'create' | 'enter' | 'keep' | 'refuse' {
  if (choice !== 'same') return choice === 'new' ? 'create' : 'refuse';
  return account?.group === null ? 'enter' : 'keep';
}

export const usernameOf = (row: PlannedRow): string =>
  ({ same: row.account?.username ?? '', new: row.freeUsername, skip: row.username })[row.choice];

const rowFields = {
  ...accountFields,
  id: textLine(100),
  'login id': textLine(320),
  group: groupName,
  team: textLine(100),
};

function faultOf(row: RosterRow): string | null {
  const { username, id, loginId, name, affiliation, sections, team, password } = row;
  if (!username && !/[\p{L}\p{N}\p{So}]/u.test(name)) return 'It has neither a name nor a username.';
  // A spreadsheet turns a long number into 1.23457E+11, and its digits are lost.
  const rounded = [username, id, loginId].find((given) => /^\d[.,]\d+E\+?\d+$/i.test(given));
  if (rounded) return `The spreadsheet has rounded ${rounded}. Format that column as text.`;
  const given = {
    username: username || undefined,
    name,
    affiliation,
    id,
    'login id': loginId,
    // A list may be longer than a group's name, as only one of its sections is kept.
    group: sections.find((one) => !groupName.safeParse(one).success) ?? sections[0] ?? row.group,
    team,
    password: password || undefined,
  };
  for (const [field, value] of Object.entries(given) as [keyof typeof given, string | undefined][]) {
    const message = value === undefined ? null : rowFields[field].safeParse(value).error?.issues[0]?.message;
    if (message) return `The ${field}: ${message}`;
  }
  return null;
}

/** Oldest first, and read a few at a time. */
function* allAccounts({ db }: App, reader: User, contest: Contest): Generator<Account> {
  const sql = `SELECT ${USER_COLUMNS}, roster_id AS rosterId, email, group_name AS "group",
      ${identifierShownTo(reader, 'roster_id')} AS shownId, ${identifierShownTo(reader, 'email')} AS shownEmail,
      ${identifierShownTo(reader, 'login_id')} AS shownLoginId,
      (SELECT max(contests.id) FROM members JOIN contests ON contests.id = members.contest_id
        WHERE members.user_id = users.id AND entry = 'roster') AS lastListId FROM users
    LEFT JOIN members m ON user_id = users.id AND m.contest_id = @contestId LEFT JOIN contestants c ON c.id = contestant_id
    WHERE users.id > @after AND NOT erased ORDER BY users.id LIMIT 1000`;
  const pageAfter = (after: number): Account[] => db.all(sql, { contestId: contest.id, readerId: reader.id, after });
  for (let page = pageAfter(0); page.length > 0; page = pageAfter((page.at(-1) as Account).id)) yield* page;
}

async function withFaults(rows: RosterRow[], adminNames: Set<string>, teamSize: number): Promise<RosterRow[]> {
  const sizes = new Map<string, number>();
  const firstRows = { username: new Map<string, number>(), id: new Map<string, number>() };
  const checked: RosterRow[] = [];
  await inSlices(rows, (row) => {
    const shared = (['username', 'id'] as const).find((field) => firstRows[field].has(row[field].toLowerCase()));
    const twinFault = shared && `Row ${firstRows[shared].get(row[shared].toLowerCase())} has the same ${shared}.`;
    const adminFault = adminNames.has(row.username.toLowerCase()) ? `${row.username} is an admin's username.` : null;
    const size = row.team ? (sizes.get(row.team) ?? 0) + 1 : 0;
    const teamFault =
      size > teamSize ? `The team ${row.team} has ${teamSize} members before this one, which is the most.` : null;
    const fault = row.fault ?? faultOf(row) ?? twinFault ?? adminFault ?? teamFault;
    if (!fault) sizes.set(row.team, size);
    for (const field of ['username', 'id'] as const)
      if (row[field] && !fault) firstRows[field].set(row[field].toLowerCase(), row.row);
    checked.push({ ...row, fault });
  });
  return checked;
}

/** What importing each row would do. Nothing is written. */
export async function planRoster(
  app: App,
  reader: User,
  contest: Contest,
  given: RosterRow[],
  listsSections: boolean,
): Promise<PlannedRow[]> {
  const finder = new PeopleFinder(guessCounter(app, contest));
  const usernames = new Set<string>();
  const adminNames = new Set<string>();
  await inSlices(given, (row) => finder.noteRow(row));
  await inSlices(allAccounts(app, reader, contest), (account) => {
    usernames.add(account.username.toLowerCase());
    if (may(account, 'administer')) adminNames.add(account.username.toLowerCase());
    else finder.noteAccount(account);
  });
  const spelled = await withOneSpelling(app, contest, given);
  const rows = await withFaults(await withSections(app, contest, spelled, listsSections), adminNames, contest.teamSize);
  const findings = new Map<RosterRow, Finding | null>();
  for (const pass of finder.passes)
    await inSlices(rows, (row) => row.fault || findings.get(row) || findings.set(row, pass(row)));

  const unused = new Set(rows.filter(({ username }) => username && !usernames.has(username.toLowerCase())));
  for (const { username } of unused) usernames.add(username.toLowerCase());
  const makeUsername = usernameMaker((username) => usernames.has(username));
  const plan: PlannedRow[] = [];
  await inSlices(rows, (row) => {
    const { match, account, note } = findings.get(row) ?? { match: null, account: null, note: '' };
    const choice = match === 'new' ? 'new' : match === 'same' || match === 'corrected' ? 'same' : 'skip';
    const freeUsername = unused.has(row) || !match ? row.username : makeUsername(row.name);
    const keepsDetails = account !== null && !mayAlterAccount(app, reader, contest, account.id);
    const caveat =
      keepsDetails && match === 'corrected' ? ' (only an admin can change this account, so its details stay)' : '';
    plan.push({ match, account, note: note + caveat, keepsDetails, choice, freeUsername, ...row });
  });
  return plan;
}
