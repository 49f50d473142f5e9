// Releases before 0.3 wrote names into audit entries as text. A name is known here by its place in an entry, never by its
// spelling alone, so an account called "contest" is not found in "changed the contest".

import type { App } from '../../base/app.ts';
import { type FieldContext, isAccountRoute, personalValue, usernamePart } from './audit-fields.ts';
import { joinLines, type Line, type Part, storeText } from './audit-text.ts';
import { rowsNewestFirst } from './rows-newest-first.ts';

const USERNAME_IN_PATH =
  /^(\w+ \/(?:api\/v1|admin)\/(?:users|accounts|contests\/[^/]+\/(?:contestants|staff))\/)([^/]+)(.*)$/;
const USERNAME_IN_HEADING =
  /^(changed the account |reset the password of |changed the entry of |removed |adjusted a result of |took back an adjustment for |appointed |took )(\S+)(.*)$/;
/** A value was cut at 80 characters, and then lost its closing quotation mark. */
const TEXT_FIELD = /(?<=^| )([\w-]+)="((?:[^"]|(?<=\\)"){0,79})/g;
/** A script sent its usernames as a list, which was logged as JSON. */
const LISTED_USERNAME = /(?<=\bcontestants(?:=|: )\[(?:"[\w.@-]+",)*")([\w.@-]+)/;
const ARROW = ' → ';

interface OldEntry {
  id: number;
  at: number;
  action: string;
  details: string;
  words: string;
}

interface Context extends FieldContext {
  app: App;
  /** The account that the entry is about. */
  accountId: number | undefined;
}

const withListedUsernames = (context: Context, text: string): Line =>
  text.split(LISTED_USERNAME).map((part, index) => (index % 2 === 1 ? usernamePart(context, part) : part));

function detailsOf(context: Context, details: string): Line {
  const line: Line = [];
  let from = 0;
  for (const { index, 0: whole, 1: field = '', 2: value = '' } of details.matchAll(TEXT_FIELD)) {
    const parts = personalValue(context, field, value.replace(/(\\[nrt])+/g, ' '));
    if (!parts) continue;
    line.push(details.slice(from, index + whole.length - value.length), ...parts);
    from = index + whole.length;
  }
  return [...line, details.slice(from)].flatMap((part) =>
    typeof part === 'string' ? withListedUsernames(context, part) : [part],
  );
}

function noteFormerName({ db }: App, accountId: number | undefined, kind: 'name' | 'identifier', text: string): void {
  if (accountId === undefined || text === 'none') return;
  db.run('INSERT INTO former_names (user_id, kind, text) VALUES (?, ?, ?)', accountId, kind, text);
}

function everCalled({ db }: App, name: string): number[] {
  const sql = `SELECT id FROM users WHERE name = @name
    UNION SELECT user_id FROM former_names WHERE kind = 'name' AND text = @name`;
  return db.column(sql, { name });
}

/** A removed contestant went by their account's name, or by their team's. */
const contestantName = ({ app, accountId }: Context, name: string): Part =>
  accountId && everCalled(app, name).includes(accountId) ? { accountId, shown: 'name' } : { quote: name };

/** Reads "Marta Novak: Marta Kos → Marta Novak; id 7 → 8". It is an account's if only that one has had the name. */
function rosterCorrection({ app }: Context, line: string): Line {
  const [, name = '', note = ''] = /^(.*?): (.*)$/.exec(line) ?? [];
  const owners = everCalled(app, name);
  const ownerId = owners.length === 1 ? owners[0] : undefined;
  const [before = '', after] = note.split('; ')[0]?.split(ARROW) ?? [];
  if (after === name) noteFormerName(app, ownerId, 'name', before);
  return [{ quote: line, ownerId, isDetail: true }];
}

/** Converts one of the lines that follow an entry's heading, which is its first line. */
function changeOf(context: Context, heading: string, line: string): Line {
  if (heading.startsWith('confirmed a roster') && line.includes(': ')) return rosterCorrection(context, line);
  const [, name, submissions = ''] = /^(.*)(, with [\d,]+ submissions?)$/.exec(line) ?? [];
  if (name && heading.startsWith('removed ')) return [contestantName(context, name), submissions];
  const [, owner, contest = ''] = /^It is (\S+)('s, in the contest .*)$/.exec(line) ?? [];
  if (owner) return ['It is ', usernamePart(context, owner), contest];
  const [, field, value = ''] = /^(.*?): (.*)$/.exec(line) ?? [];
  if (!field) return [line];
  if (LISTED_USERNAME.test(line)) return withListedUsernames(context, line);
  if (heading.startsWith('took back an adjustment')) return [`${field}: `, { quote: value }];
  const sides = value.split(ARROW);
  if (isAccountRoute(context.action) && sides.length === 2 && /^(Username|Name|Id|E-mail)$/.test(field))
    noteFormerName(context.app, context.accountId, field === 'Name' ? 'name' : 'identifier', sides[0] as string);
  const values = sides.map((side) => (side !== 'none' && personalValue(context, field, side)) || [side]);
  return [`${field}: `, ...joinLines(values, ARROW)];
}

/** Who asked the question, or sent the submission, that a path names. */
function authorIn({ db }: App, action: string): number | undefined {
  const [, kind, id] = /\/(questions|submissions)\/(\d+)/.exec(action) ?? [];
  const column = kind === 'questions' ? 'user_id' : 'sender_id';
  return kind ? db.column<number>(`SELECT ${column} FROM ${kind} WHERE id = ?`, Number(id))[0] : undefined;
}

/** Accounts, by username in lower case. */
type Holders = Map<string, { id: number; createdAt: number }>;

/** `holders` are the accounts as they were just after the entry, and are left as they were just before it. */
function upgradeEntry(app: App, holders: Holders, { id, at, action, details, words }: OldEntry): void {
  const [, pathStart = '', escaped, pathEnd = ''] = USERNAME_IN_PATH.exec(action) ?? [];
  const inPath = escaped?.replaceAll('%40', '@').toLowerCase();
  const inFields = /(?:^| )username=" *([\w.@-]+)/.exec(details)?.[1]?.toLowerCase();
  const renamed = inPath && inFields && isAccountRoute(action) ? holders.get(inFields) : undefined;
  if (renamed && inPath && inFields) {
    holders.delete(inFields);
    holders.set(inPath, renamed);
  }
  const idOf = (username: string): number | undefined => {
    const holder = holders.get(username.replaceAll('%40', '@').toLowerCase());
    return holder && holder.createdAt <= at ? holder.id : undefined;
  };
  const accountId = idOf(inPath ?? inFields ?? '') ?? authorIn(app, action);
  const context: Context = { app, action, idOf, accountId };
  const [heading = '', ...changes] = words.split('\n');
  const [, headingStart = '', inHeading, headingEnd = ''] = (inPath && USERNAME_IN_HEADING.exec(heading)) || [];
  const lines = [
    inHeading ? [headingStart, usernamePart(context, inHeading), headingEnd] : [heading],
    ...changes.map((line) => changeOf(context, heading, line)),
  ];
  storeText(app, id, {
    action: escaped && escaped !== ':username' ? [pathStart, usernamePart(context, escaped), pathEnd] : [action],
    details: detailsOf(context, details),
    words: joinLines(lines, '\n'),
    accountId,
  });
}

/** Makes older entries like today's. They are read from the newest back, so that each renaming gives the username before it. */
export function upgradeAuditLog(app: App): void {
  const { db } = app;
  if (!db.exists('SELECT 1 FROM audit_log WHERE request_id IS NULL')) return;
  const sql = 'SELECT lower(username) AS username, id, created_at AS createdAt FROM users';
  const accounts = db.all<{ username: string; id: number; createdAt: number }>(sql);
  const holders: Holders = new Map(accounts.map((account) => [account.username, account]));
  const entries = 'SELECT id, at, action, details, words FROM audit_log WHERE request_id IS NULL';
  db.transaction(() => {
    for (const entry of rowsNewestFirst<OldEntry>(app, entries)) upgradeEntry(app, holders, entry);
    db.run('UPDATE audit_log SET request_id = id WHERE request_id IS NULL');
  });
}
