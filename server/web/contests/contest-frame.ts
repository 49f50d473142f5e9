import { readerIn } from '../../domain/contests/access.ts';
import { contestantOf } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { windowOf } from '../../domain/contests/window.ts';
import { newestUnread } from '../../domain/messages/messages.ts';
import { namedContest } from '../http/named.ts';
import type { ContestFrame } from '../http/render.ts';
import type { AnyCall, Call } from '../http/route.ts';

export function contestFrame(
  { app, user }: AnyCall,
  contest: Contest,
  contestant = user && contestantOf(app, contest.id, user.id),
): ContestFrame {
  const reader = readerIn(contest, user, contestant);
  return {
    contest,
    contestant,
    phase: phaseOf(app, contest),
    window: windowOf(contest, contestant),
    readsMessages: reader !== null,
    unread: reader && newestUnread(app, reader),
    live: `/contests/${contest.slug}/live`,
  };
}

/** What every admin page of one contest shows at its head. */
export function managing(call: Call): { managed: Contest; phase: Phase; home: string } {
  const managed = namedContest(call);
  return { managed, phase: phaseOf(call.app, managed), home: `/admin/contests/${managed.slug}` };
}
