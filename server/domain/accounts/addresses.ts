// An account's e-mail addresses, and whose word stands behind each: its owner's, an admin's or an organiser's.

import { z } from 'zod';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { asFieldMessage, atMost } from '../../base/fields.ts';
import { may } from './permissions.ts';
import { identifiersOf, setIdentifiers, type User } from './users.ts';

/** One plain address. A comma, a bracket or a quote could make a mail go to somebody else as well. */
export const emailField = z
  .string()
  .trim()
  .max(254, atMost(254))
  .regex(
    /^[\w.!#$%&'*+/=?^`{|}~-]+@[\p{L}\d][\p{L}\p{M}\d.-]*$/u,
    asFieldMessage(say('Use one e-mail address, such as ada@example.org.')),
  )
  .toLowerCase();

export const isMailable = (address: string): boolean => emailField.safeParse(address).success;

/** What the account's owner has typed. Either may be empty. */
export interface OwnAddresses {
  confirmed: string;
  unconfirmed: string;
}

export const ownAddressesOf = ({ db }: App, { id }: User): OwnAddresses =>
  db.get<OwnAddresses>('SELECT confirmed, unconfirmed FROM own_addresses WHERE user_id = ?', id) ?? {
    confirmed: '',
    unconfirmed: '',
  };

export function setUnconfirmedAddress({ db }: App, { id }: User, address: string): void {
  const sql = `INSERT INTO own_addresses (user_id, unconfirmed) VALUES (@id, @address)
    ON CONFLICT DO UPDATE SET unconfirmed = @address`;
  db.run(sql, { id, address });
}

export const forgetUnconfirmedAddress = (app: App, user: User): void => setUnconfirmedAddress(app, user, '');

export function forgetOwnAddresses({ db }: Pick<App, 'db'>, userId: number): void {
  const copied = 'SELECT confirmed FROM own_addresses WHERE user_id = users.id AND copied';
  db.run(`UPDATE users SET email = '' WHERE id = ? AND email = (${copied})`, userId);
  db.run('DELETE FROM own_addresses WHERE user_id = ?', userId);
}

/**
 * Rosters and single sign-on then find the account by it too, unless they know it by another or somebody else has it.
 * That takes `isSignedIn`, or a stranger could have the address's owner confirm it, and be entered in their place.
 */
export function setConfirmedAddress(app: App, user: User, address: string, isSignedIn: boolean): void {
  forgetOwnAddresses(app, user.id);
  const isTaken = app.db.exists("SELECT 1 FROM users WHERE email = ? AND email <> ''", address);
  const isCopied = isSignedIn && !isTaken && identifiersOf(app, user).email === '';
  if (isCopied) setIdentifiers(app, user, undefined, address);
  app.db.run(
    'INSERT INTO own_addresses (user_id, confirmed, copied) VALUES (?, ?, ?)',
    user.id,
    address,
    Number(isCopied),
  );
}

/** Where an organiser's roster gave the account its address. The organiser is unknown for rosters from before mail. */
export const rosterAddressOf = (
  { db }: App,
  { id }: User,
): { contestId: number; organiserId: number | null } | undefined =>
  db.get('SELECT contest_id AS contestId, organiser_id AS organiserId FROM roster_addresses WHERE user_id = ?', id);

/** Call it before a roster's address is stored. An admin's counts as confirmed, and repeating an address changes nothing. */
export function noteRosterAddress(app: App, importer: User, contestId: number, user: User, address: string): void {
  app.db.run('UPDATE own_addresses SET copied = 0 WHERE user_id = ?', user.id);
  const isOwn = address === ownAddressesOf(app, user).confirmed;
  if (may(importer, 'administer')) app.db.run('DELETE FROM roster_addresses WHERE user_id = ?', user.id);
  else if (isOwn || address !== identifiersOf(app, user).email || rosterAddressOf(app, user))
    app.db.run('INSERT OR REPLACE INTO roster_addresses VALUES (?, ?, ?)', user.id, contestId, importer.id);
}

/** Call it when an admin has typed another address for the account, which then replaces all others. */
export function noteAdminsAddress(app: App, user: User): void {
  app.db.run('DELETE FROM roster_addresses WHERE user_id = ?', user.id);
  forgetOwnAddresses(app, user.id);
}
