// Parting an account from its identity at the provider, so that the person's next sign-in counts as their first.

import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { may } from './permissions.ts';
import { storedDigest } from './sign-in.ts';
import { identifiersOf, type User } from './users.ts';

export const identitiesOf = ({ db }: App, user: User): { issuer: string; subject: string }[] =>
  db.all('SELECT issuer, subject FROM identities WHERE user_id = ? ORDER BY issuer', user.id);

function refuseUntying(app: App, actor: User, user: User): void {
  if (identitiesOf(app, user).length === 0) throw conflict(`${user.username} is not tied to single sign-on.`);
  if (user.id === actor.id) throw conflict('You cannot untie your own account. Ask another admin.');
}

/** What an admin should know before untying an account. */
export function effectsOfUntying(app: App, actor: User, user: User): string[] {
  refuseUntying(app, actor, user);
  const { rosterId, email } = identifiersOf(app, user);
  const identifiers = may(user, 'administer') ? '' : [rosterId, email].filter(Boolean).join(' or ');
  return [
    'They would be signed out everywhere, and lose their tokens. What they have sent stays with this account.',
    identifiers
      ? `A sign-in as ${identifiers} would lead to this account again. If it should not, clear its id and e-mail address.`
      : "Their next sign-in would claim their roster's account, if there is one.",
    storedDigest(app, user.username) ? [] : 'This account has no password. Reset it if somebody is to use one.',
  ].flat();
}

/** Untying also ends the account's sign-ins and tokens, since the identity's owner may hold them. */
export function untie(app: App, actor: User, user: User): void {
  refuseUntying(app, actor, user);
  app.db.transaction(() => {
    for (const table of ['identities', 'tokens']) app.db.run(`DELETE FROM ${table} WHERE user_id = ?`, user.id);
  });
}
