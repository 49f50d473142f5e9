import { accountFields, findUser } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { inSlices } from '../in-slices.ts';
import type { Judge } from '../judge.ts';
import { asciiWords } from '../plain-text.ts';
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

/** What importing each row would do. It changes nothing. */
export async function planRoster(judge: Judge, contest: Contest, rows: RosterRow[]): Promise<PlannedRow[]> {
  const entered = judge.db.all<{ username: string; name: string; affiliation: string }>(
    'SELECT username, name, affiliation FROM contestants JOIN users ON id = user_id WHERE contest_id = ?',
    contest.id,
  );
  const enteredNames = new Set(entered.map(({ username }) => username));
  const claimed = new Set(rows.map(({ username }) => username.toLowerCase()));
  // Rows without a username are matched to those entered already, so that importing a roster twice adds nobody.
  const namesakes = new Map<string, string[]>();
  for (const { username, name, affiliation } of entered.filter(
    ({ username }) => !claimed.has(username.toLowerCase()),
  )) {
    namesakes.set(`${name}\n${affiliation}`, [username, ...(namesakes.get(`${name}\n${affiliation}`) ?? [])]);
  }
  const makeUsername = usernameMaker((username) => claimed.has(username) || findUser(judge, username) !== undefined);

  const firstRows = new Map<string, number>();
  const plan: PlannedRow[] = [];
  await inSlices(rows, (row) => {
    const twin = firstRows.get(row.username.toLowerCase());
    const adminFault =
      findUser(judge, row.username)?.role === 'admin' ? `${row.username} is an admin's username.` : null;
    const fault = row.fault ?? faultOf(row) ?? (twin ? `Row ${twin} has the same username.` : adminFault);
    if (fault) return void plan.push({ ...row, fault, action: 'refuse', existingName: null });
    const username = row.username || namesakes.get(`${row.name}\n${row.affiliation}`)?.pop() || makeUsername(row.name);
    claimed.add(username.toLowerCase());
    firstRows.set(username.toLowerCase(), row.row);
    const existing = findUser(judge, username);
    const action = existing ? (enteredNames.has(existing.username) ? 'keep' : 'enter') : 'create';
    plan.push({ ...row, username, action, existingName: existing?.name ?? null });
  });
  return plan;
}
