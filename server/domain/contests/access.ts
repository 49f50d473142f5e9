import * as said from '../../../common/words/quantities.ts';
import { joined, own, say, type Text } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import type { Reader } from '../messages/messages.ts';
import { type Contestant, contestantOf, NOBODY } from './contestants.ts';
import type { Contest, ContestProblem } from './contests.ts';
import { shownName } from './practice.ts';
import { phaseOf } from './schedule.ts';
import { isUnderWay, windowOf } from './window.ts';

const mayEnter = (contest: Contest, user: User, contestant: Contestant | null): boolean =>
  contestant !== null || contest.entry === 'open' || may(user, 'assist', contest);

const notEntered = (contest: Contest): Text =>
  say('You are not entered in {contest}.', { contest: own(shownName(contest)) });

/** Why this user may not see the contest's problems, or null if they may. */
export function contestBarrier(app: App, contest: Contest, user: User, contestant: Contestant | null): Refusal | null {
  if (!mayEnter(contest, user, contestant)) {
    const remedy = contest.entry === 'code' ? say('Join it with its code.') : say('Ask its organiser to add you.');
    return new Refusal(403, 'not-entered', joined([notEntered(contest), remedy]));
  }
  if (may(user, 'open-closed-problems', contest)) return null;
  const now = app.clock();
  const { startAt, timeZone } = contest;
  const name = shownName(contest);
  if (now < startAt)
    return new Refusal(
      403,
      'not-started',
      say('{contest} starts on {time}.', { contest: own(name), time: said.time(startAt, timeZone) }),
    );
  if (now >= windowOf(contest, contestant).opensAt || phaseOf(app, contest) === 'over' || may(user, 'assist', contest))
    return null;
  return isUnderWay(contest, now)
    ? new Refusal(
        403,
        'clock-not-started',
        say('Start your clock on the page of {contest} to see its problems.', { contest: own(name) }),
      )
    : new Refusal(403, 'contest-over', say('{contest} ended before you started your clock.', { contest: own(name) }));
}

/** A problem's name in a message to everybody: only its label, if some readers may not have reached it. */
export function titleForAll(app: App, contest: Contest, problem: ContestProblem): string {
  const isStaged =
    contest.durationMinutes !== null || problem.follows.length > 0 || app.clock() < (problem.opensAt ?? 0);
  return isStaged && phaseOf(app, contest) !== 'over' ? `Problem ${problem.label}` : problem.title;
}

/** The user as a reader of messages, or null if they may not enter: messages may reveal the problems. */
export function readerIn(contest: Contest, user: User | null, contestant: Contestant | null): Reader | null {
  if (!user || !mayEnter(contest, user, contestant)) return null;
  return {
    contestId: contest.id,
    userId: user.id,
    contestantId: contestant?.id ?? NOBODY,
    group: contestant?.group ?? '',
  };
}

export function requireReader(app: App, contest: Contest, user: User): Reader {
  const reader = readerIn(contest, user, contestantOf(app, contest.id, user.id));
  if (reader) return reader;
  throw new Refusal(403, 'not-entered', notEntered(contest));
}
