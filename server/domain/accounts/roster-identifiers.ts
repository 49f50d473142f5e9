// Staff can enter any account by its username, so they read only the identifiers that rosters gave them.

import type { App } from '../../base/app.ts';
import { noteAdminsAddress } from './addresses.ts';
import { may } from './permissions.ts';
import { type Identifiers, identifiersOf, setIdentifiers, type User } from './users.ts';

/** An empty value leaves what an earlier roster gave. */
export function noteRosterIdentifiers({ db }: App, contestId: number, user: User, given: Identifiers): void {
  if (!Object.values(given).some(Boolean)) return;
  const sql = `INSERT INTO roster_identifiers VALUES (@userId, @contestId, @rosterId, @email, @loginId)
    ON CONFLICT DO UPDATE SET roster_id = iif(@rosterId = '', roster_id, @rosterId),
      email = iif(@email = '', email, @email), login_id = iif(@loginId = '', login_id, @loginId)`;
  db.run(sql, { userId: user.id, contestId, ...given });
}

/** What each contest's rosters gave for an account, which need not be what the account itself has. */
export function rosterIdentifiersOf({ db }: App, user: User): (Identifiers & { contest: string })[] {
  const sql = `SELECT slug AS contest, roster_id AS rosterId, email, login_id AS loginId FROM roster_identifiers
    JOIN contests ON contests.id = contest_id WHERE user_id = ? ORDER BY contest_id`;
  return db.all(sql, user.id);
}

/** An admin's correction also changes the rosters that gave the old value. An omitted identifier is unchanged. */
export function correctIdentifiers(
  app: App,
  user: User,
  change: { [Field in keyof Identifiers]?: string | undefined },
): void {
  const before = identifiersOf(app, user);
  setIdentifiers(app, user, change.rosterId, change.email, change.loginId);
  const after = identifiersOf(app, user);
  if (after.email !== before.email) noteAdminsAddress(app, user);
  for (const [column, field] of [
    ['roster_id', 'rosterId'],
    ['email', 'email'],
    ['login_id', 'loginId'],
  ] as const) {
    const sql = `UPDATE roster_identifiers SET ${column} = ? WHERE user_id = ? AND ${column} = ? AND ${column} <> ''`;
    app.db.run(sql, after[field], user.id, before[field]);
  }
}

/**
 * SQL for a column of `users` as `reader` may see it, given `@contestId` and `@readerId`. This contest's roster comes
 * first, then those of others that the reader organises.
 */
export function identifierShownTo(reader: User, column: 'roster_id' | 'email' | 'login_id'): string {
  const given = `(SELECT r.${column} FROM roster_identifiers r WHERE r.user_id = users.id AND r.${column} <> ''
    AND (r.contest_id = @contestId
      OR r.contest_id IN (SELECT contest_id FROM staff WHERE user_id = @readerId AND role = 'organiser'))
    ORDER BY r.contest_id = @contestId DESC, r.contest_id DESC LIMIT 1)`;
  return `coalesce(${may(reader, 'administer') ? `nullif(users.${column}, ''), ` : ''}${given}, '')`;
}
