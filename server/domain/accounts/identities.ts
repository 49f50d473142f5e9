import { listed, own, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { Claims } from '../../base/identity-provider.ts';
import { Refusal } from '../../base/refusal.ts';
import type { SignOn } from '../../base/sign-on-settings.ts';
import { statedAddresses, textOf, verifiedAddress } from './claims.ts';
import { isRegistrationOpen, takeBackAccount } from './manage.ts';
import { isStaff, may } from './permissions.ts';
import { clearSecondFactor } from './second-factor.ts';
import { accountFields, freeUsernameFor, insertUser, setIdentifiers, USER_COLUMNS, type User } from './users.ts';

// Which account a sign-in through the identity provider means.

const refused = (why: Text): Refusal => new Refusal(403, 'sign-on-refused', why);

export const isTied = ({ db }: App, user: User, issuer: string): boolean =>
  db.exists('SELECT 1 FROM identities WHERE user_id = ? AND issuer = ?', user.id, issuer);

/** The only account that a roster gave this value, unless it is an admin's or already has an identity. */
function rosterAccount(app: App, issuer: string, column: 'email' | 'roster_id', value: string): User | undefined {
  const [user, another] = app.db.all<User>(
    `SELECT ${USER_COLUMNS} FROM users WHERE ${column} = ? AND ${column} <> '' LIMIT 2`,
    value,
  );
  return user && !another && !may(user, 'administer') && !isTied(app, user, issuer) ? user : undefined;
}

function claimed(app: App, issuer: string, id: string, email: string): User | undefined {
  const byId = rosterAccount(app, issuer, 'roster_id', id);
  const byEmail = rosterAccount(app, issuer, 'email', email);
  if (byId && byEmail && byId.id !== byEmail.id)
    throw refused(
      say('Your id and your e-mail address are on different rows of a roster. Ask an admin to correct it.'),
    );
  const user = byId ?? byEmail;
  // Whoever imported the roster knows the password that it gave.
  if (user && app.db.exists('SELECT 1 FROM users WHERE id = ? AND made_in IS NOT NULL', user.id)) {
    takeBackAccount(app, user.id, '');
    if (!isStaff(user)) clearSecondFactor(app, user.id);
  }
  return user;
}

/** The non-admin accounts that have this value, or for which a roster gave it. */
function listedAccounts({ db }: App, column: 'email' | 'roster_id', value: string): User[] {
  const holds = `${column} = @value AND ${column} <> ''`;
  const sql = `SELECT ${USER_COLUMNS} FROM users
    WHERE id IN (SELECT id FROM users WHERE ${holds} UNION SELECT user_id FROM roster_identifiers WHERE ${holds})`;
  return db.all<User>(sql, { value }).filter((user) => !may(user, 'administer'));
}

/** Logs the names of the claims that came, but none of their values. */
function logUnverified({ log }: App, claims: Claims): void {
  log.warn(
    { issuer: claims.iss, claims: Object.keys(claims) },
    'Single sign-on was refused, as the address is not verified. Have the provider send email with email_verified ' +
      'or xms_edov. If its users cannot choose their addresses, set LINEJUDGE_OIDC_TRUST_EMAIL=true. If it sends ' +
      "another email than the roster's, put that one on the account.",
  );
}

/** A new account would leave somebody who is on a roster outside their contest, with nothing to tell them so. */
function refuseSecondAccount(app: App, claims: Claims, id: string, email: string): void {
  const unverified = statedAddresses(claims).find(
    (address) => address !== email && listedAccounts(app, 'email', address).length > 0,
  );
  if (unverified) {
    logUnverified(app, claims);
    throw refused(
      say(
        "The address {email} is on a roster, but the identity provider has not verified that it is yours. Verify it there, or ask an admin whether the judge can trust this provider's addresses.",
        { email: own(unverified) },
      ),
    );
  }
  const candidates = [...listedAccounts(app, 'roster_id', id), ...listedAccounts(app, 'email', email)];
  if (candidates.some((user) => !isTied(app, user, claims.iss)))
    throw refused(
      say(
        'A roster has your id or e-mail address, but the judge cannot tell which account is yours. Ask an admin to put it on your account, and on no other.',
      ),
    );
}

function newAccountFor(app: App, claims: Claims, id: string, email: string): User {
  refuseSecondAccount(app, claims, id, email);
  if (!isRegistrationOpen(app))
    throw refused(say('You are on no roster here, and registration is closed. Ask the organiser to add you.'));
  const wanted = textOf(claims.preferred_username) || textOf(claims.email).toLowerCase() || textOf(claims.name);
  const username = freeUsernameFor(app, wanted.split('@')[0] as string);
  const name = accountFields.name.safeParse(textOf(claims.name).slice(0, 100)).data ?? username;
  // No password has an empty digest.
  const user = insertUser(app, { username, name, affiliation: '', role: 'contestant' }, '');
  const isShared = app.db.exists("SELECT 1 FROM users WHERE email = ? AND email <> ''", email);
  setIdentifiers(app, user, undefined, isShared ? undefined : email);
  return user;
}

function refuseOtherDomains(app: App, { domains }: SignOn, claims: Claims, email: string): void {
  const isAllowed = (address: string): boolean => domains.some((domain) => address.endsWith(`@${domain}`));
  if (domains.length === 0 || isAllowed(email)) return;
  if (statedAddresses(claims).some(isAllowed)) logUnverified(app, claims);
  throw refused(say('Sign in with a verified address at {domains}.', { domains: listed(domains, 'disjunction') }));
}

export const actOnIdentity = <Result>(
  app: App,
  signOn: SignOn,
  claims: Claims,
  act: (user: User) => Result,
): Promise<Result> => app.db.sharedTransaction(() => act(accountOf(app, signOn, claims)));

function accountOf(app: App, signOn: SignOn, claims: Claims): User {
  const { db } = app;
  const id = signOn.idClaim ? textOf(claims[signOn.idClaim]) : '';
  const email = verifiedAddress(signOn, claims);
  refuseOtherDomains(app, signOn, claims, email);
  const sql = `SELECT ${USER_COLUMNS} FROM identities JOIN users ON id = user_id WHERE issuer = ? AND subject = ?`;
  const user =
    db.get<User>(sql, claims.iss, claims.sub) ??
    claimed(app, claims.iss, id, email) ??
    newAccountFor(app, claims, id, email);
  if (user.disabled) throw refused(say('This account is disabled. Ask an admin.'));
  db.run('INSERT OR IGNORE INTO identities VALUES (?, ?, ?)', claims.iss, claims.sub, user.id);
  return user;
}
