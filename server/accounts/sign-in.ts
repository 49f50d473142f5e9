import { z } from 'zod';
import type { AnyCall } from '../http/route.ts';
import type { Judge } from '../judge.ts';
import { Refusal } from '../refusal.ts';
import { passwordMatches } from './passwords.ts';
import { throttled } from './throttle.ts';
import { USER_COLUMNS, type User } from './users.ts';

export const credentials = z.object({
  username: z.string().trim().min(1, 'This is required.').max(200),
  password: z.string().min(1, 'This is required.').max(200),
});

export function checkCredentials({ judge, request }: AnyCall, given: z.output<typeof credentials>): Promise<User> {
  return throttled(judge, { ...given, address: request.ip ?? '' }, () => userWith(judge, given));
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
