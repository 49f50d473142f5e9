import { hash, randomBytes } from 'node:crypto';
import type { App } from '../../base/app.ts';
import { USER_COLUMNS, type User } from './users.ts';

export const SIGN_IN_LIFETIME_MS = 30 * 24 * 3600_000;
const MAX_TOKENS_OF_A_KIND = 100;

/** Only a digest is stored, so a copy of the database signs nobody in. A token is too random to need a slow hash. */
export const digestOf = (token: string): string => hash('sha256', token);

export const newToken = (): string => `lj_${randomBytes(32).toString('base64url')}`;

/** Nothing may be awaited between checking the user's right to a token and this call. */
export function issueToken({ db, clock }: App, user: User, kind: 'browser' | 'api', label: string): string {
  const token = newToken();
  return db.transaction(() => {
    db.run(
      'INSERT INTO tokens (digest, user_id, kind, label, created_at, expires_at) VALUES (?, ?, ?, ?, ?, ?)',
      digestOf(token),
      user.id,
      kind,
      label,
      clock(),
      kind === 'browser' ? clock() + SIGN_IN_LIFETIME_MS : null,
    );
    db.run(
      'DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE user_id = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)',
      user.id,
      kind,
      MAX_TOKENS_OF_A_KIND,
    );
    db.run('UPDATE users SET has_signed_in = 1 WHERE id = ? AND NOT has_signed_in', user.id);
    return token;
  });
}

/** A script's token is no good as a cookie, with which it could make further tokens. */
export function userOfToken({ db, clock }: App, token: string, isCookie = false): User | null {
  const sql = `SELECT ${USER_COLUMNS} FROM tokens JOIN users ON users.id = tokens.user_id
    WHERE digest = ? AND NOT disabled AND (expires_at IS NULL OR expires_at > ?) AND (kind = 'browser' OR NOT ?)`;
  return db.get<User>(sql, digestOf(token), clock(), Number(isCookie)) ?? null;
}

export function revokeToken(app: App, token: string): void {
  app.db.run('DELETE FROM tokens WHERE digest = ?', digestOf(token));
}

export function apiTokensOf({ db }: App, user: User): { id: number; label: string; createdAt: number }[] {
  return db.all(
    "SELECT id, label, created_at AS createdAt FROM tokens WHERE user_id = ? AND kind = 'api' ORDER BY id DESC",
    user.id,
  );
}

export function revokeApiToken({ db }: App, user: User, id: string): void {
  db.run("DELETE FROM tokens WHERE id = ? AND user_id = ? AND kind = 'api'", id, user.id);
}

export function revokeAllTokens({ db }: Pick<App, 'db'>, userId: number): void {
  db.run('DELETE FROM tokens WHERE user_id = ?', userId);
}

/** A browser's sign-in. Its label names the browser. */
export interface Session {
  id: number;
  label: string;
  createdAt: number;
  isCurrent: boolean;
}

/** `current` is the token of the browser that asks. */
export function sessionsOf({ db, clock }: App, user: User, current: string): Session[] {
  const sql = `SELECT id, label, created_at AS createdAt, digest = ? AS "isCurrent [boolean]" FROM tokens
    WHERE user_id = ? AND kind = 'browser' AND expires_at > ? ORDER BY id DESC`;
  return db.all(sql, digestOf(current), user.id, clock());
}

/** Ends the session with this id or, without one, all but the current one. */
export function endSessions({ db }: App, user: User, current: string, id: string | null): void {
  const sql = "DELETE FROM tokens WHERE user_id = ? AND kind = 'browser' AND digest <> ? AND id = coalesce(?, id)";
  db.run(sql, user.id, digestOf(current), id);
}
