// A sign-in whose password or identity was right, and which waits for its second factor.

import { LRUCache } from 'lru-cache';
import { say } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { userById } from './manage.ts';
import { useCode } from './second-factor.ts';
import { storedDigest } from './sign-in.ts';
import { newToken } from './tokens.ts';
import { identitiesOf } from './untie.ts';
import type { User } from './users.ts';

export const HALF_SIGN_IN_MS = 10 * 60_000;

interface HalfSignIn {
  userId: number;
  firstFactors: string;
  expiresAt: number;
}

const waitingOf = perApp(() => new LRUCache<string, HalfSignIn>({ max: 10_000 }));

/** If these change while the code is being typed, the first step no longer proves anything. */
const firstFactorsOf = (app: App, user: User): string =>
  JSON.stringify([storedDigest(app, user.username), identitiesOf(app, user), user.disabled]);

/** Returns a secret for the browser to come back with. */
export function beginHalfSignIn(app: App, user: User): string {
  const ticket = newToken();
  const expiresAt = app.clock() + HALF_SIGN_IN_MS;
  waitingOf(app).set(ticket, { userId: user.id, firstFactors: firstFactorsOf(app, user), expiresAt });
  return ticket;
}

export function halfSignedInUser(app: App, ticket: string): User | null {
  const waiting = waitingOf(app).get(ticket);
  if (!waiting || waiting.expiresAt <= app.clock()) return null;
  const user = userById(app, waiting.userId);
  return firstFactorsOf(app, user) === waiting.firstFactors ? user : null;
}

export function actOnCode<Result>(
  app: App,
  ticket: string,
  code: string,
  act: (user: User) => Result,
): Promise<Result> {
  return app.db.sharedTransaction(() => {
    const user = halfSignedInUser(app, ticket);
    if (!user)
      throw new Refusal(
        400,
        'sign-in-stale',
        say('This sign-in was not begun in this browser, or took too long. Sign in again.'),
      );
    useCode(app, user, code);
    waitingOf(app).delete(ticket);
    return act(user);
  });
}
