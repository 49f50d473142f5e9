// Which address may set an account's password.

import type { App } from '../../base/app.ts';
import { isMailable, ownAddressesOf, rosterAddressOf } from '../accounts/addresses.ts';
import { userById } from '../accounts/manage.ts';
import { may } from '../accounts/permissions.ts';
import { mayUsePassword, storedDigest } from '../accounts/sign-in.ts';
import { identifiersOf, USER_COLUMNS, type User } from '../accounts/users.ts';
import { belongsOnlyTo, mayAlterAccount } from '../contests/staff.ts';

const MAX_ACCOUNTS_OF_AN_ADDRESS = 10;

/** An organiser can put their own address on a roster, so it may do no more than they could do themselves. */
function isVouchedFor(app: App, user: User): boolean {
  const given = rosterAddressOf(app, user);
  if (!given) return true;
  const contest = { id: given.contestId };
  if (given.organiserId === null) return belongsOnlyTo(app, contest, user.id);
  const organiser = userById(app, given.organiserId);
  return (
    !organiser.disabled && may(organiser, 'organise', contest) && mayAlterAccount(app, organiser, contest, user.id)
  );
}

/** An account that only signs on must not get a password, which would outlast its place at the identity provider. */
export const hasUsablePassword = (app: App, user: User): boolean =>
  !user.disabled && mayUsePassword(app, user) && Boolean(storedDigest(app, user.username));

/** Empty if the account has none. The owner's confirmed address comes before any that staff gave. */
export function recoveryAddressOf(app: App, user: User): string {
  if (!hasUsablePassword(app, user)) return '';
  const address =
    ownAddressesOf(app, user).confirmed || (isVouchedFor(app, user) ? identifiersOf(app, user).email : '');
  return isMailable(address) ? address : '';
}

/** A parent's address may stand for several children. */
export function accountsRecoveredBy(app: App, address: string): User[] {
  const sql = `SELECT ${USER_COLUMNS} FROM users WHERE id IN (SELECT id FROM users WHERE email = @address AND email <> ''
    UNION SELECT user_id FROM own_addresses WHERE confirmed = @address) ORDER BY id`;
  const accounts: User[] = [];
  for (const user of app.db.all<User>(sql, { address }))
    if (recoveryAddressOf(app, user) === address && accounts.push(user) === MAX_ACCOUNTS_OF_AN_ADDRESS) break;
  return accounts;
}
