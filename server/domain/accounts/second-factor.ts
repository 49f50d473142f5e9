// A code from an authenticator app (TOTP) besides the password, with recovery codes for a lost phone.

import { LRUCache } from 'lru-cache';
import { Secret, TOTP } from 'otpauth';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { conflict, Refusal } from '../../base/refusal.ts';
import { siteOf } from '../site/site.ts';
import { readableSecret } from './passwords.ts';
import { isStaff } from './permissions.ts';
import { digestOf, revokeAllTokens } from './tokens.ts';
import type { User } from './users.ts';

const RECOVERY_CODES = 10;
const DAY_MS = 24 * 3600_000;
/** At 30 guesses a day, finding a code takes 30 years on average. */
const WRONG_CODE_LIMITS = [
  { most: 10, withinMs: 15 * 60_000 },
  { most: 30, withinMs: DAY_MS },
];

interface Factor {
  secret: string;
  sessionDigest: string;
  isEnrolled: boolean;
  lastStep: number;
}

const factorOf = ({ db }: App, { id }: User): Factor | undefined =>
  db.get(
    `SELECT secret, session_digest AS sessionDigest, enrolled AS "isEnrolled [boolean]", last_step AS lastStep
      FROM second_factors WHERE user_id = ?`,
    id,
  );

export const hasSecondFactor = (app: App, user: User): boolean => factorOf(app, user)?.isEnrolled === true;

export const needsSecondFactor = (app: App, user: User): boolean => isStaff(user) && siteOf(app).requiresSecondFactor;

/** Such an account may do nothing but enrol. */
export const mustEnrol = (app: App, user: User): boolean => needsSecondFactor(app, user) && !hasSecondFactor(app, user);

export function refuseIfMustEnrol(app: App, user: User | null): void {
  if (!user || !mustEnrol(app, user)) return;
  const words = say('Staff need a second factor here. Set one up on your account page, in a browser.');
  throw new Refusal(403, 'second-factor-required', words);
}

/** Only the session that began is shown the secret, so that nobody else who has the password can note it beforehand. */
export function beginEnrolling(app: App, user: User, session: string): void {
  if (hasSecondFactor(app, user)) throw conflict(say('You have a second factor already.'));
  if (pendingFactor(app, user, session)) return;
  const sql = 'INSERT OR REPLACE INTO second_factors (user_id, secret, session_digest) VALUES (?, ?, ?)';
  app.db.run(sql, user.id, new Secret().base32, digestOf(session));
}

function pendingFactor(app: App, user: User, session: string): Factor | undefined {
  const factor = factorOf(app, user);
  return factor?.sessionDigest === digestOf(session) && !factor.isEnrolled ? factor : undefined;
}

/** What the user's app needs, between the beginning of enrolling and its end. */
export function secretToEnrol(app: App, user: User, session: string): { secret: string; uri: string } | null {
  const secret = pendingFactor(app, user, session)?.secret;
  // In the address, a colon parts the issuer from the account.
  const issuer = siteOf(app).name.replaceAll(':', ' ');
  return secret ? { secret, uri: `${new TOTP({ issuer, label: user.username, secret })}` } : null;
}

/** Apps show a code in groups, and some keyboards type wide digits. */
const bare = (code: string): string => code.normalize('NFKC').replace(/[\s-]/g, '').toLowerCase();

/** Counted by account, since whoever gets this far has the password and may have many addresses. */
const wrongCodesOf = perApp(() => new LRUCache<number, number[]>({ max: 10_000 }));

const wrongCode = (): Refusal =>
  new Refusal(401, 'wrong-otp', say('This code is wrong, or has been used. Type the next one from your app.')).at(
    'otp',
  );

function useAppCode(app: App, user: User, { secret, lastStep }: Factor, token: string): void {
  const timestamp = app.clock();
  const wrong = (wrongCodesOf(app).get(user.id) ?? []).filter((at) => at > timestamp - DAY_MS);
  if (WRONG_CODE_LIMITS.some(({ most, withinMs }) => wrong.filter((at) => at > timestamp - withinMs).length >= most))
    throw new Refusal(429, 'too-many-tries', say('Too many wrong codes. Try again later, or use a recovery code.')).at(
      'otp',
    );
  const totp = new TOTP({ secret });
  const drift = /^\d{6}$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  const step = totp.counter({ timestamp }) + (drift ?? 0);
  if (drift === null || step <= lastStep) {
    wrongCodesOf(app).set(user.id, [...wrong, timestamp]);
    throw wrongCode();
  }
  app.db.run('UPDATE second_factors SET last_step = ? WHERE user_id = ?', step, user.id);
}

/** Refuses unless the account has no second factor, or this is one of its codes. Each code works once. */
export function useCode(app: App, user: User, code = ''): void {
  const factor = factorOf(app, user);
  if (!factor?.isEnrolled) return;
  const given = bare(code);
  if (!given) throw new Refusal(401, 'otp-required', 'This account has a second factor. Send its code as "otp".');
  const sql = 'DELETE FROM recovery_codes WHERE user_id = ? AND digest = ?';
  if (!app.db.run(sql, user.id, digestOf(given))) useAppCode(app, user, factor, given);
}

/** Replaces the earlier ones. With 79 bits, a code needs no slow hash and no limit on guesses. */
export function newRecoveryCodes({ db }: App, { id }: User): string[] {
  const codes = Array.from({ length: RECOVERY_CODES }, () => readableSecret(4));
  db.transaction(() => {
    db.run('DELETE FROM recovery_codes WHERE user_id = ?', id);
    for (const code of codes) db.run('INSERT INTO recovery_codes VALUES (?, ?)', id, digestOf(bare(code)));
  });
  return codes;
}

export const recoveryCodesLeft = ({ db }: App, { id }: User): number =>
  db.number('SELECT count(*) FROM recovery_codes WHERE user_id = ?', id);

/** Ends all sessions and tokens, since they were had without a code. Returns the recovery codes. */
export function enrol(app: App, user: User, session: string, code: string): string[] {
  const factor = pendingFactor(app, user, session);
  if (!factor) throw conflict(say('This sign-in was not begun in this browser, or took too long. Sign in again.'));
  return app.db.transaction(() => {
    useAppCode(app, user, factor, bare(code));
    app.db.run('UPDATE second_factors SET enrolled = 1 WHERE user_id = ?', user.id);
    revokeAllTokens(app, user.id);
    return newRecoveryCodes(app, user);
  });
}

/** Returns whether the account had one. */
export function clearSecondFactor({ db }: Pick<App, 'db'>, userId: number): boolean {
  return db.column('DELETE FROM second_factors WHERE user_id = ? RETURNING enrolled', userId)[0] === 1;
}

/** Whoever has the lost phone may be signed in on it. */
export function clearLostSecondFactor(app: App, user: User): void {
  app.db.transaction(() => {
    clearSecondFactor(app, user.id);
    revokeAllTokens(app, user.id);
  });
}

const STAFF_WITHOUT = `FROM users WHERE (role <> 'contestant' OR id IN (SELECT user_id FROM staff)) AND NOT disabled
  AND id NOT IN (SELECT user_id FROM second_factors WHERE enrolled)`;

export const staffWithoutSecondFactor = ({ db }: App): string[] =>
  db.column(`SELECT username ${STAFF_WITHOUT} ORDER BY username`);

/** Requiring it signs out the staff who have none, so that their open pages and tokens end too. */
export function setSecondFactorRequired(app: App, admin: User, isRequired: boolean): void {
  if (isRequired && !hasSecondFactor(app, admin)) throw conflict('First set up your own, on your account page.');
  app.db.transaction(() => {
    app.db.run('UPDATE site SET requires_second_factor = ?', Number(isRequired));
    if (isRequired) app.db.run(`DELETE FROM tokens WHERE user_id IN (SELECT id ${STAFF_WITHOUT})`);
  });
}
