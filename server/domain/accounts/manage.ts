import type { App } from '../../base/app.ts';
import { setSiteSetting, siteSetting } from '../../base/database/site-settings.ts';
import { notFound } from '../../base/refusal.ts';
import { forgetOwnAddresses } from './addresses.ts';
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
    for (const table of ['tokens', 'mail_links', 'mail']) db.run(`DELETE FROM ${table} WHERE user_id = ?`, userId);
  });
}

/** For when an account may be in the wrong hands, which could have confirmed an address to get back in by. */
export function takeBackAccount(app: Pick<App, 'db'>, userId: number, digest: string): void {
  app.db.transaction(() => {
    storePassword(app, userId, digest);
    forgetOwnAddresses(app, userId);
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
