import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { contestantOf } from './contestants.ts';
import type { Contest } from './contests.ts';

/** An unlisted contest's names are all that keeps strangers out, so only its own people may be told them. */
export function isListedFor(app: App, reader: User | null, contest: Contest): boolean {
  if (!contest.unlisted || may(reader, 'assist', contest)) return true;
  return reader !== null && contestantOf(app, contest.id, reader.id) !== null;
}

/** For the middle of a sentence. */
export const contestNameFor = (app: App, reader: User | null, contest: Contest): string =>
  isListedFor(app, reader, contest) ? contest.name : 'an unlisted contest';
