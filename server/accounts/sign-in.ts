import { z } from 'zod';
import { readCookie } from '../http/caller.ts';
import type { AnyCall } from '../http/route.ts';
import type { Judge } from '../judge.ts';
import { Refusal } from '../refusal.ts';
import { passwordMatches } from './passwords.ts';
import { throttled } from './throttle.ts';
import { digestOf } from './tokens.ts';
import { USER_COLUMNS, type User } from './users.ts';

export const KNOWN_BROWSER_COOKIE = 'linejudge_known';

export const credentials = z.object({
  username: z.string().trim().min(1, 'This is required.').max(200),
  password: z.string().min(1, 'This is required.').max(200),
});

export function checkCredentials({ judge, request }: AnyCall, given: z.output<typeof credentials>): Promise<User> {
  const mark = readCookie(request, KNOWN_BROWSER_COOKIE);
  const address = mark && mark === browserMarkOf(judge, given.username) ? mark : (request.ip ?? '');
  return throttled(judge, { ...given, address }, () => userWith(judge, given));
}

/** Left in a browser that signs in. Its later tries are paced apart from its address, which a rival may share. */
export function browserMarkOf({ db }: Judge, username: string): string | undefined {
  return db.column<string>('SELECT password_digest FROM users WHERE username = ?', username).map(digestOf)[0];
}

async function userWith(judge: Judge, { username, password }: z.output<typeof credentials>): Promise<User> {
  const sql = `SELECT ${USER_COLUMNS}, password_digest AS digest FROM users WHERE username = ?`;
  const found = judge.db.get<User & { digest: string }>(sql, username);
  // Usernames are public, on the scoreboard and at registration, so a quick refusal of an unknown one reveals nothing.
  if (!found || !(await passwordMatches(found.digest, password))) {
    throw new Refusal(401, 'wrong-credentials', 'The username or the password is wrong.').at('password');
  }
  if (found.disabled) throw new Refusal(403, 'disabled', 'This account is disabled. Ask an admin.').at('username');
  const { digest: _, ...user } = found;
  return user;
}
