import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { asciiWords } from '../../base/plain-text.ts';
import { may } from '../accounts/permissions.ts';
import { accountFields, type User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import type { RosterRow } from './parse-roster.ts';

const LONGEST_MADE_USERNAME = 24;

export interface PlannedRow extends RosterRow {
  action: 'create' | 'enter' | 'keep' | 'refuse';
  /** The name of the account that has this username already. */
  existingName: string | null;
}

function faultOf({ username, name, affiliation, password }: RosterRow): string | null {
  if (!username && !/[\p{L}\p{N}\p{So}]/u.test(name)) return 'It has neither a name nor a username.';
  // A spreadsheet turns a long number into 1.23457E+11, and its digits are lost.
  if (/^\d[.,]\d+E\+?\d+$/i.test(username))
    return `The spreadsheet has rounded ${username}. Format that column as text.`;
  const given = { username: username || undefined, name, affiliation, password: password || undefined };
  for (const [field, value] of Object.entries(given) as [keyof typeof given, string | undefined][]) {
    const message = value === undefined ? null : accountFields[field].safeParse(value).error?.issues[0]?.message;
    if (message) return `The ${field}: ${message}`;
  }
  return null;
}

/** Makes usernames from names, each different from all that `isTaken` knows and from one another. */
function usernameMaker(isTaken: (username: string) => boolean): (name: string) => string {
  const nextNumber = new Map<string, number>();
  return (name) => {
    const stem = asciiWords(name).join('.').slice(0, LONGEST_MADE_USERNAME).replace(/\.$/, '') || 'contestant';
    for (let number = nextNumber.get(stem) ?? 1; ; number++) {
      const username = number === 1 ? stem : `${stem}${number}`;
      if (isTaken(username)) continue;
      nextNumber.set(stem, number + 1);
      return username;
    }
  };
}

interface Account extends Pick<User, 'id' | 'username' | 'name' | 'affiliation' | 'role'> {
  isEntered: 0 | 1;
}

/** Oldest first, and read a few at a time. */
function* allAccounts({ db }: App, contest: Contest): Generator<Account> {
  const sql = `SELECT id, username, name, affiliation, role, user_id IS NOT NULL AS isEntered FROM users
    LEFT JOIN members ON user_id = id AND contest_id = ? WHERE id > ? ORDER BY id LIMIT 1000`;
  for (let page = db.all<Account>(sql, contest.id, 0); page.length > 0; ) {
    yield* page;
    page = db.all<Account>(sql, contest.id, (page.at(-1) as Account).id);
  }
}

const personOf = ({ name, affiliation }: Account | RosterRow): string => `${name}\n${affiliation}`;

/** What importing each row would do. It changes nothing. */
export async function planRoster(app: App, contest: Contest, rows: RosterRow[]): Promise<PlannedRow[]> {
  const claimed = new Set<string>();
  await inSlices(rows, ({ username }) => claimed.add(username.toLowerCase()));
  const accounts = new Map<string, Account>();
  // Rows without a username are matched to those entered already, so that importing a roster twice adds nobody.
  const namesakes = new Map<string, { usernames: string[]; matched: number }>();
  await inSlices(allAccounts(app, contest), (account) => {
    accounts.set(account.username.toLowerCase(), account);
    if (!account.isEntered || claimed.has(account.username.toLowerCase())) return;
    const group = namesakes.get(personOf(account)) ?? { usernames: [], matched: 0 };
    group.usernames.push(account.username);
    namesakes.set(personOf(account), group);
  });
  const nextNamesake = (row: RosterRow): string | undefined => {
    const group = namesakes.get(personOf(row));
    return group?.usernames[group.matched++];
  };
  const makeUsername = usernameMaker((username) => claimed.has(username) || accounts.has(username));

  const firstRows = new Map<string, number>();
  const plan: PlannedRow[] = [];
  await inSlices(rows, (row) => {
    const twin = firstRows.get(row.username.toLowerCase());
    const adminFault = may(accounts.get(row.username.toLowerCase()) ?? null, 'administer')
      ? `${row.username} is an admin's username.`
      : null;
    const fault = row.fault ?? faultOf(row) ?? (twin ? `Row ${twin} has the same username.` : adminFault);
    if (fault) return void plan.push({ ...row, fault, action: 'refuse', existingName: null });
    const username = row.username || nextNamesake(row) || makeUsername(row.name);
    claimed.add(username.toLowerCase());
    firstRows.set(username.toLowerCase(), row.row);
    const existing = accounts.get(username.toLowerCase());
    const action = existing ? (existing.isEntered ? 'keep' : 'enter') : 'create';
    plan.push({ ...row, username, action, existingName: existing?.name ?? null });
  });
  return plan;
}
