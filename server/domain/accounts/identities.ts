import type { Words } from '../../../common/words/say.ts';
import { listed, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import type { SignOn } from '../../base/sign-on-settings.ts';
import { isRegistrationOpen } from './manage.ts';
import { may } from './permissions.ts';
import { usernameMaker } from './usernames.ts';
import type { User } from './users.ts';
import { accountFields, findUser, insertUser, setIdentifiers, USER_COLUMNS } from './users.ts';
// Which account a sign-in through the identity provider means.

export type Claims = { iss: string; sub: string } & Record<string, unknown>;

const refused = (why: Words): Refusal => new Refusal(403, 'sign-on-refused', why);
const textOf = (claim: unknown): string =>
  typeof claim === 'string' || typeof claim === 'number' ? `${claim}`.trim() : '';

/** The one account that a roster gave this, unless it is an admin's or has an identity already. */
function rosterAccount({ db }: App, issuer: string, column: 'email' | 'roster_id', value: string): User | undefined {
  const [user, another] = db.all<User>(
    `SELECT ${USER_COLUMNS} FROM users WHERE ${column} = ? AND ${column} <> '' LIMIT 2`,
    value,
  );
  const isFree =
    user &&
    !another &&
    !may(user, 'administer') &&
    !db.exists('SELECT 1 FROM identities WHERE user_id = ? AND issuer = ?', user.id, issuer);
  return isFree ? user : undefined;
}

function claimed(app: App, issuer: string, id: string, email: string): User | undefined {
  const [byId, byEmail] = [rosterAccount(app, issuer, 'roster_id', id), rosterAccount(app, issuer, 'email', email)];
  if (byId && byEmail && byId.id !== byEmail.id)
    throw refused(
      say('Your id and your e-mail address are on different rows of a roster. Ask an admin to correct it.'),
    );
  const user = byId ?? byEmail;
  // Whoever imported the roster knows the password that it gave.
  if (user && app.db.run("UPDATE users SET password_digest = '' WHERE id = ? AND made_in IS NOT NULL", user.id)) {
    app.db.run('DELETE FROM tokens WHERE user_id = ?', user.id);
  }
  return user;
}

function newAccountFor(app: App, claims: Claims, email: string): User {
  if (!isRegistrationOpen(app))
    throw refused(say('You are on no roster here, and registration is closed. Ask the organiser to add you.'));
  const wanted = textOf(claims.preferred_username) || email || textOf(claims.name);
  const username = usernameMaker((name) => findUser(app, name) !== undefined)(wanted.split('@')[0] as string);
  const name = accountFields.name.safeParse(textOf(claims.name).slice(0, 100)).data ?? username;
  // No password has an empty digest.
  const user = insertUser(app, { username, name, affiliation: '', role: 'contestant' }, '');
  const isShared = app.db.exists("SELECT 1 FROM users WHERE email = ? AND email <> ''", email);
  setIdentifiers(app, user, undefined, isShared ? undefined : email);
  return user;
}

export const actOnIdentity = <Result>(
  app: App,
  signOn: SignOn,
  claims: Claims,
  act: (user: User) => Result,
): Promise<Result> => app.db.sharedTransaction(() => act(accountOf(app, signOn, claims)));

function accountOf(app: App, { domains, idClaim }: SignOn, claims: Claims): User {
  const { db } = app;
  const email = claims.email_verified === true ? textOf(claims.email).toLowerCase().slice(0, 320) : '';
  if (domains.length > 0 && !domains.some((domain) => email.endsWith(`@${domain}`)))
    throw refused(say('Sign in with a verified address at {domains}.', { domains: listed(domains, 'disjunction') }));
  const sql = `SELECT ${USER_COLUMNS} FROM identities JOIN users ON id = user_id WHERE issuer = ? AND subject = ?`;
  const user =
    db.get<User>(sql, claims.iss, claims.sub) ??
    claimed(app, claims.iss, idClaim ? textOf(claims[idClaim]) : '', email) ??
    newAccountFor(app, claims, email);
  if (user.disabled) throw refused(say('This account is disabled. Ask an admin.'));
  db.run('INSERT OR IGNORE INTO identities VALUES (?, ?, ?)', claims.iss, claims.sub, user.id);
  return user;
}
