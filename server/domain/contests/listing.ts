import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { contestantOf } from './contestants.ts';
import type { Contest } from './contests.ts';

/** Only an unlisted contest's own people may see its names, since those are all that keeps strangers out. */
export function isListedFor(app: App, reader: User | null, contest: Contest): boolean {
  if (!contest.unlisted || may(reader, 'assist', contest)) return true;
  return reader !== null && contestantOf(app, contest.id, reader.id) !== null;
}

/** A contest's name as this reader may see it, worded for the middle of a sentence. */
export const contestNameFor = (app: App, reader: User | null, contest: Contest): string =>
  isListedFor(app, reader, contest) ? contest.name : 'an unlisted contest';
