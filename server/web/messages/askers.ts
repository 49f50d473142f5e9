import type { App } from '../../base/app.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { readerIn } from '../../domain/contests/access.ts';
import { contestantOf } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';

/** Whether somebody who asked a question can no longer read the contest's messages, having been removed from it. */
export function hasAskerLeft(app: App, contest: Contest, username: string): boolean {
  const asker = findUser(app, username);
  return !asker || !readerIn(contest, asker, contestantOf(app, contest.id, asker.id));
}
