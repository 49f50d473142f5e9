import { joined, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { contestantOf } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';

const closed = (why: Text): Refusal => new Refusal(403, 'scoreboard-closed', why);

function barrierToContestants(app: App, contest: Contest): Refusal | null {
  if (contest.scoreboard === 'staff') return closed(say('Only the organisers see this contest’s scoreboard.'));
  if (contest.durationMinutes !== null && phaseOf(app, contest) !== 'over')
    return closed(say('Everybody has a clock of their own, so the scoreboard opens when the last one ends.'));
  return null;
}

/** Why this user may not see others' results, or null if they may. Best values are such results too. */
export function boardBarrier(app: App, contest: Contest, user: User | null): Refusal | null {
  if (may(user, 'see-hidden-results', contest)) return null;
  if (
    contest.scoreboard === 'contestants' &&
    !(user && (contestantOf(app, contest.id, user.id) || may(user, 'assist', contest)))
  )
    return closed(joined([say('Only its contestants see this scoreboard.'), !user && say('Sign in, if you are one.')]));
  return barrierToContestants(app, contest);
}

export function requireBoard(app: App, contest: Contest, user: User | null): void {
  const barrier = boardBarrier(app, contest, user);
  if (barrier) throw barrier;
}

/** Contestants are in the room, so staff's own right to the board is not enough. */
export function requireBoardForRoom(app: App, contest: Contest, user: User | null): void {
  requireBoard(app, contest, user);
  const barrier = barrierToContestants(app, contest);
  if (barrier)
    throw closed(joined([barrier.words, 'The scoreboard goes on a projector only once contestants may see it.']));
}
