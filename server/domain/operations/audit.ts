import type { App } from '../../base/app.ts';
import { folded } from '../../base/plain-text.ts';
import type { User } from '../accounts/users.ts';

const LONGEST_VALUE = 80;
const LONGEST_DETAILS = 1000;
const LONGEST_WORDS = 4000;
/** A pasted roster may hold passwords. */
const SECRET_FIELD = /password|pasted/i;

export interface AuditEntry {
  at: number;
  username: string;
  /** What was done, and on further lines what changed. Entries of format 1 have the two below in its place. */
  words: string;
  /** The request's method and path. */
  action: string;
  details: string;
}

export const loggableFields = (fields: object): [string, unknown][] =>
  Object.entries(fields).filter(([name, value]) => !SECRET_FIELD.test(name) && value !== '');

export function recordAction(app: App, user: User, done: { action: string; fields: object; words: string }): void {
  const { action, fields, words } = done;
  const details = loggableFields(fields)
    .map(([name, value]) => `${name}=${JSON.stringify(value).slice(0, LONGEST_VALUE)}`)
    .join(' ');
  try {
    const sql = 'INSERT INTO audit_log (at, user_id, action, details, words) VALUES (?, ?, ?, ?, ?)';
    app.db.run(sql, app.clock(), user.id, action, details.slice(0, LONGEST_DETAILS), words.slice(0, LONGEST_WORDS));
  } catch (error) {
    // The action has happened and been answered, so the log is the only place left to say so.
    app.log.error({ err: error, username: user.username, action }, 'An admin action could not be recorded');
  }
}

/** Newest first. An entry must hold every word of `search`. */
export function auditLog({ db }: App, search: string, limit: number, offset: number): AuditEntry[] {
  const sql = `SELECT at, username, words, action, details FROM (SELECT a.id, at, username, action, details,
        iif(words = '', action || char(10) || details, words) AS words FROM audit_log a JOIN users u ON u.id = user_id)
    WHERE NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(folded(username || ' ' || words), value))
    ORDER BY id DESC LIMIT ? OFFSET ?`;
  return db.all(sql, JSON.stringify(folded(search).match(/\S+/g) ?? []), limit, offset);
}
