import type { AnyCall } from '../http/route.ts';
import { type Contestant, findContestant } from './contestants.ts';
import type { Contest } from './contests.ts';
import { deadlineOf, type Phase, phaseOf } from './schedule.ts';

export interface ContestFrame {
  contest: Contest;
  contestant: Contestant | null;
  phase: Phase;
  deadline: number;
  /** The stream that tells the page when to refresh. */
  live: string;
}

/** What the layout shows around each of a contest's pages. */
export function contestFrame({ judge, user }: AnyCall, contest: Contest): ContestFrame {
  const contestant = user && findContestant(judge, contest.id, user.id);
  return {
    contest,
    contestant,
    phase: phaseOf(judge, contest),
    deadline: deadlineOf(contest, contestant),
    live: `/contests/${contest.slug}/live`,
  };
}
