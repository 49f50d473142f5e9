import type { App } from '../../base/app.ts';
import { setSiteSetting, siteSetting } from '../../base/database/site-settings.ts';
import { notFound } from '../../base/refusal.ts';
import { digestMadeUpPassword, readableSecret } from './passwords.ts';
import { findUser, USER_COLUMNS, type User } from './users.ts';

export function userNamed(app: App, username: string): User {
  return findUser(app, username) ?? notFound('account');
}

export function userById({ db }: App, id: number): User {
  return db.get<User>(`SELECT ${USER_COLUMNS} FROM users WHERE id = ?`, id) ?? notFound('account');
}

/** Ends the account's sign-ins, tokens and mailed links too, since whoever knew the old password may hold one. */
export function storePassword({ db }: Pick<App, 'db'>, userId: number, digest: string): void {
  db.transaction(() => {
    db.run('UPDATE users SET password_digest = ? WHERE id = ?', digest, userId);
    db.run('DELETE FROM second_factors WHERE user_id = ? AND NOT enrolled', userId);
    for (const table of ['tokens', 'mail_links', 'mail']) db.run(`DELETE FROM ${table} WHERE user_id = ?`, userId);
  });
}

export const newPassword = (): string => readableSecret(3);

export async function newSlip(): Promise<{ password: string; digest: string }> {
  const password = newPassword();
  return { password, digest: await digestMadeUpPassword(password) };
}

export function isRegistrationOpen({ db }: App): boolean {
  return siteSetting(db, 'registration') !== 'closed';
}

export function setRegistration({ db }: App, isOpen: boolean): void {
  setSiteSetting(db, 'registration', isOpen ? 'open' : 'closed');
}
