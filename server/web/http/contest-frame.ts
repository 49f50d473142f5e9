import { readerIn } from '../../domain/contests/access.ts';
import { type Contestant, contestantOf } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { nextInstant } from '../../domain/contests/next-instant.ts';
import { deadlineOf, type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { type Window, windowOf } from '../../domain/contests/window.ts';
import { type Unread, unreadOf } from '../../domain/messages/messages.ts';
import { type RunningAttempt, runningAttempts } from '../../domain/submissions/attempt-state.ts';
import { namedContest } from '../http/named.ts';
import type { AnyCall, Call } from '../http/route.ts';

/** What the layout shows around each of a contest's pages. */
export interface ContestFrame {
  contest: Contest;
  contestant: Contestant | null;
  phase: Phase;
  /** The contestant's own time. Once that is over, it runs on to the end of any extension. */
  window: Window;
  readsMessages: boolean;
  unread: Unread | null;
  attempts: RunningAttempt[];
  /** The stream that tells the page when to refresh. */
  live: string;
  /** When the page has to refresh without being told. */
  changesAt: number | null;
}

export function contestFrame(
  { app, user, beganAt }: AnyCall,
  contest: Contest,
  contestant = user && contestantOf(app, contest.id, user.id),
): ContestFrame {
  const reader = readerIn(contest, user, contestant);
  const window = windowOf(contest, contestant);
  return {
    contest,
    contestant,
    phase: phaseOf(app, contest),
    window: app.clock() < window.dueAt ? window : { ...window, dueAt: deadlineOf(app, contest, contestant) },
    readsMessages: reader !== null,
    unread: reader && unreadOf(app, reader),
    attempts: user && contestant ? runningAttempts(app, contest, contestant, user) : [],
    live: `/contests/${contest.slug}/live`,
    changesAt: nextInstant(app, contest, contestant, beganAt),
  };
}

/** What every admin page of one contest shows at its head. */
export function managing(call: Call): { managed: Contest; phase: Phase; home: string } {
  const managed = namedContest(call);
  return { managed, phase: phaseOf(call.app, managed), home: `/admin/contests/${managed.slug}` };
}
