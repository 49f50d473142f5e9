import { type App, publish } from '../../base/app.ts';
import type { Database } from '../../base/database/database.ts';
import { siteSetting } from '../../base/database/site-settings.ts';
import { conflict, notFound } from '../../base/refusal.ts';
import { confirmCaller } from '../../web/http/caller.ts';
import type { Call } from '../../web/http/route.ts';
import { digestMadeUpPassword, readableSecret } from './passwords.ts';
import { findUser, type User } from './users.ts';

export function userNamed(app: App, username: string): User {
  return findUser(app, username) ?? notFound('account');
}

/** Ends all of the account's sign-ins and tokens too, since whoever knew the old password may hold one. */
export function storePassword(db: Database, userId: number, digest: string): void {
  db.transaction(() => {
    db.run('UPDATE users SET password_digest = ? WHERE id = ?', digest, userId);
    db.run('DELETE FROM tokens WHERE user_id = ?', userId);
  });
}

/** Also ends the streams of the account's open pages. */
export function changePassword(app: App, userId: number, digest: string): void {
  storePassword(app.db, userId, digest);
  publish(app, 'access', { userId });
}

export const newPassword = (): string => readableSecret(3);

export async function newSlip(): Promise<{ password: string; digest: string }> {
  const password = newPassword();
  return { password, digest: await digestMadeUpPassword(password) };
}

export async function resetPassword(call: Call, userId: number): Promise<string> {
  const { password, digest } = await newSlip();
  confirmCaller(call);
  changePassword(call.app, userId, digest);
  return password;
}

export interface AccountChange {
  name?: string | undefined;
  affiliation?: string | undefined;
  role?: User['role'] | undefined;
  disabled?: boolean | undefined;
}

export function changeAccount(app: App, actor: User, user: User, change: AccountChange): void {
  const { name = user.name, affiliation = user.affiliation, role = user.role, disabled = user.disabled === 1 } = change;
  // It follows that there is always an admin left.
  if (actor.id === user.id && (disabled || role !== actor.role)) {
    throw conflict('You cannot disable your own account or give up its role. Ask another admin.');
  }
  app.db.transaction(() => {
    app.db.run(
      'UPDATE users SET name = ?, affiliation = ?, role = ?, disabled = ? WHERE id = ?',
      name,
      affiliation,
      role,
      Number(disabled),
      user.id,
    );
    publish(app, 'access', { userId: user.id });
    if (role === 'admin' && user.role !== 'admin') {
      // Admins can read the answers.
      const unended = 'SELECT id FROM contests WHERE end_at > ?';
      app.db.run(
        `UPDATE contestants SET hidden = 1 WHERE user_id = ? AND contest_id IN (${unended})`,
        user.id,
        app.clock(),
      );
    }
    for (const contestId of app.db.column<number>('SELECT contest_id FROM contestants WHERE user_id = ?', user.id)) {
      publish(app, 'contestant', { contestId, userId: user.id });
    }
  });
}

export function isRegistrationOpen({ db }: App): boolean {
  return siteSetting(db, 'registration') !== 'closed';
}
