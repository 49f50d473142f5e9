import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';

const LONGEST_VALUE = 80;
const LONGEST_DETAILS = 1000;
/** A pasted roster may hold passwords. */
const SECRET_FIELD = /password|pasted/i;

export interface AuditEntry {
  at: number;
  username: string;
  action: string;
  details: string;
}

export function recordAction(app: App, user: User, action: string, fields: object): void {
  const details = Object.entries(fields)
    .filter(([name, value]) => !SECRET_FIELD.test(name) && value !== '')
    .map(([name, value]) => `${name}=${JSON.stringify(value).slice(0, LONGEST_VALUE)}`)
    .join(' ');
  try {
    const sql = 'INSERT INTO audit_log (at, user_id, action, details) VALUES (?, ?, ?, ?)';
    app.db.run(sql, app.clock(), user.id, action, details.slice(0, LONGEST_DETAILS));
  } catch (error) {
    // The action has happened and been answered, so the log is the only place left to say so.
    app.log.error({ err: error, username: user.username, action }, 'An admin action could not be recorded');
  }
}

/** Newest first. */
export function auditLog({ db }: App, limit: number, offset: number): AuditEntry[] {
  return db.all(
    'SELECT at, username, action, details FROM audit_log a JOIN users u ON u.id = user_id ORDER BY a.id DESC LIMIT ? OFFSET ?',
    limit,
    offset,
  );
}
