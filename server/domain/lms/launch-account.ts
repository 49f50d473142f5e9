// Which account a launch means. LTI verifies no e-mail address, so a launch may claim very little by one.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { isTied } from '../accounts/identities.ts';
import { isStaff } from '../accounts/permissions.ts';
import { identitiesOf } from '../accounts/untie.ts';
import {
  accountFields,
  freeUsernameFor,
  identifiersOf,
  insertUser,
  USER_COLUMNS,
  type User,
} from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { identityIssuer, platformById } from './platforms.ts';
import type { Launch } from './verify-launch.ts';

const issuerOf = (app: App, { platformId }: Launch): string => identityIssuer(platformById(app, platformId));

export function tiedAccount(app: App, launch: Launch): User | undefined {
  const sql = `SELECT ${USER_COLUMNS} FROM identities JOIN users ON id = user_id WHERE issuer = ? AND subject = ?`;
  return app.db.get<User>(sql, issuerOf(app, launch), launch.person.subject);
}

/** An account stands for one person of each platform. */
export const mayBeTied = (app: App, launch: Launch, user: User): boolean => !isTied(app, user, issuerOf(app, launch));

/** The identity leaves any account that it had. The caller has checked that this one is its owner's. */
export function tieAccount(app: App, launch: Launch, user: User): User {
  if (!mayBeTied(app, launch, user))
    throw conflict(
      say('The account {username} is tied to somebody else in your LMS. Sign out, or ask an admin.', {
        username: user.username,
      }),
    );
  app.db.run(
    'INSERT OR REPLACE INTO identities VALUES (?, ?, ?)',
    issuerOf(app, launch),
    launch.person.subject,
    user.id,
  );
  // What was sent before went to somebody else in the LMS.
  app.db.run("UPDATE lms_marks SET points = NULL, next_try_at = NULL, error = '' WHERE user_id = ?", user.id);
  return user;
}

/** The accounts that may be this person's. An id is only the school's own, so it counts only on this contest's roster. */
function namesakes(app: App, launch: Launch, contest: Contest): User[] {
  const sql = `SELECT ${USER_COLUMNS} FROM users WHERE id IN (
    SELECT id FROM users WHERE email = @email AND email <> ''
    UNION SELECT user_id FROM roster_identifiers WHERE email = @email AND email <> ''
    UNION SELECT user_id FROM roster_identifiers WHERE contest_id = @contestId AND roster_id = @rosterId AND roster_id <> '')`;
  const { email, rosterId } = launch.person;
  return app.db
    .all<User>(sql, { email, rosterId, contestId: contest.id })
    .filter((user) => mayBeTied(app, launch, user));
}

/**
 * Whoever gets such an account gets nothing but this contest, to which the organiser has let the course in anyway. The
 * address or id must be the account's own, since an organiser's roster can give any for somebody else's account.
 */
function isClaimable(app: App, { person }: Launch, user: User, contest: Contest): boolean {
  const { email, rosterId } = identifiersOf(app, user);
  const isNamed = (email !== '' && email === person.email) || (rosterId !== '' && rosterId === person.rosterId);
  const entered = app.db.column<number>('SELECT contest_id FROM members WHERE user_id = ?', user.id);
  // An account that an admin has untied may have been claimed by the wrong person.
  const wasEverTied =
    identitiesOf(app, user).length > 0 || app.db.exists('SELECT 1 FROM lms_students WHERE user_id = ?', user.id);
  return isNamed && `${entered}` === `${contest.id}` && !isStaff(user) && !wasEverTied;
}

/** What a first launch finds: an account that it may claim, one whose owner must sign in, or none. */
export function findAccount(app: App, launch: Launch, contest: Contest): User | 'needs-sign-in' | null {
  const [user, another] = namesakes(app, launch, contest);
  if (!user) return null;
  return !another && isClaimable(app, launch, user, contest) ? user : 'needs-sign-in';
}

/** The account has no password, and the launch's address is not kept. */
export function newAccountFor(app: App, launch: Launch): User {
  const username = freeUsernameFor(app, launch.person.name);
  const name = accountFields.name.safeParse(launch.person.name).data ?? username;
  return insertUser(app, { username, name, affiliation: '', role: 'contestant' }, '');
}
