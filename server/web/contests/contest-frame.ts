import { type Contestant, findContestant } from '../../domain/contests/contestants.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { deadlineOf, type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { newestUnread } from '../../domain/messages/messages.ts';
import { mayReadMessages } from '../../domain/messages/questions.ts';
import type { AnyCall } from '../http/route.ts';

export interface ContestFrame {
  contest: Contest;
  contestant: Contestant | null;
  phase: Phase;
  deadline: number;
  readsMessages: boolean;
  unread: string | null;
  /** The stream that tells the page when to refresh. */
  live: string;
}

/** What the layout shows around each of a contest's pages. */
export function contestFrame({ app, user }: AnyCall, contest: Contest): ContestFrame {
  const contestant = user && findContestant(app, contest.id, user.id);
  const readsMessages = user !== null && mayReadMessages(app, contest, user);
  return {
    readsMessages,
    unread: readsMessages ? newestUnread(app, contest.id, user.id) : null,
    contest,
    contestant,
    phase: phaseOf(app, contest),
    deadline: deadlineOf(contest, contestant),
    live: `/contests/${contest.slug}/live`,
  };
}
