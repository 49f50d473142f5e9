// The single-use links in mail. Opening one changes nothing, as mail scanners open every link.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { ownAddressesOf, setConfirmedAddress } from '../accounts/addresses.ts';
import { storePassword, userById } from '../accounts/manage.ts';
import { digestOf, newToken } from '../accounts/tokens.ts';
import type { User } from '../accounts/users.ts';
import type { Purpose } from './owed-mail.ts';
import { recoveryAddressOf } from './recovery-address.ts';

export const CONFIRM_PATH = '/confirm-address';
export const PASSWORD_PATH = '/set-password';

/** Each try at sending makes a link, since a mail whose sending seemed to fail may have arrived. */
const MAX_LINKS_OF_AN_ACCOUNT = 10;

export const LINKS = {
  confirmation: { path: CONFIRM_PATH, hours: 24 },
  reset: { path: PASSWORD_PATH, hours: 1 },
  invitation: { path: PASSWORD_PATH, hours: 72 },
} as const satisfies Partial<Record<Purpose, object>>;

export type LinkPurpose = keyof typeof LINKS;
type LinkPath = (typeof LINKS)[LinkPurpose]['path'];

/** Whether a link to this address may still act for the account. It is asked on sending, and again on use. */
export const isLinkValid = (app: App, purpose: LinkPurpose, user: User, address: string): boolean =>
  address === (purpose === 'confirmation' ? ownAddressesOf(app, user).unconfirmed : recoveryAddressOf(app, user));

/** Returns the link's path. Only a digest is stored, so a copy of the database holds no link. */
export function newLink({ db, clock }: App, purpose: LinkPurpose, user: User, address: string): string {
  const { path, hours } = LINKS[purpose];
  const token = newToken();
  db.run('DELETE FROM mail_links WHERE expires_at <= ?', clock());
  const older = 'SELECT digest FROM mail_links WHERE user_id = ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?';
  db.run(`DELETE FROM mail_links WHERE digest IN (${older})`, user.id, MAX_LINKS_OF_AN_ACCOUNT - 1);
  const sql = 'INSERT INTO mail_links VALUES (?, ?, ?, ?, ?)';
  db.run(sql, digestOf(token), purpose, user.id, address, clock() + hours * 3600_000);
  return `${path}/${token}`;
}

export function openLink(app: App, path: LinkPath, token: string): { user: User; address: string } {
  const sql = 'SELECT purpose, user_id AS userId, address FROM mail_links WHERE digest = ? AND expires_at > ?';
  const link = app.db.get<{ purpose: LinkPurpose; userId: number; address: string }>(sql, digestOf(token), app.clock());
  if (link && LINKS[link.purpose].path === path) {
    const user = userById(app, link.userId);
    if (isLinkValid(app, link.purpose, user, link.address)) return { user, address: link.address };
  }
  const remedy =
    path === CONFIRM_PATH
      ? say('This link has been used, or is no longer valid. Your <a>account page</a> can send a new one.', {
          a: '/account',
        })
      : say('This link has been used, or is no longer valid. <a>Ask for a new one</a>.', { a: '/forgot-password' });
  throw new Refusal(410, 'link-gone', remedy);
}

export function confirmAddressByLink(app: App, token: string, signedIn: User | null): void {
  app.db.transaction(() => {
    const { user, address } = openLink(app, CONFIRM_PATH, token);
    setConfirmedAddress(app, user, address, signedIn?.id === user.id);
    app.db.run('DELETE FROM mail_links WHERE user_id = ?', user.id);
  });
}

/** Stores the password, which ends all of the account's links, and acts on the account in the same transaction. */
export function actOnPasswordLink<Result>(
  app: App,
  token: string,
  digest: string,
  act: (user: User) => Result,
): Promise<Result> {
  return app.db.sharedTransaction(() => {
    const { user } = openLink(app, PASSWORD_PATH, token);
    storePassword(app, user.id, digest);
    return act(user);
  });
}
