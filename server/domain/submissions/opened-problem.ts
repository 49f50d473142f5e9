import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { joined, say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { contestBarrier } from '../contests/access.ts';
import { type Attempt, type AttemptRules, attemptRulesOf, attemptsAt } from '../contests/attempts.ts';
import { type Contestant, type ContestantProblem, contestantOf, NOBODY } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, contestNamed, problemIn } from '../contests/contests.ts';
import { closureOf } from '../contests/reserved-problems.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { noteProblemSeen } from '../contests/teams.ts';
import { type Window, windowOf } from '../contests/window.ts';
import { inputsGiven, poolsServing } from '../inputs/personal-tests.ts';
import type { Revision } from '../problems/revisions.ts';
import { type Viewer, viewerOf } from '../standings/mask.ts';
import { type ListedOutput, outputsOnProblem } from '../standings/read-outputs.ts';
import { lockOn } from './stages.ts';

/** Who asks for which problem of which contest. */
export interface WantedProblem {
  user: User;
  contest: string;
  problem: string;
  /** Staff are looking on in the user's place, so nothing is handed out or noted. */
  isOnlyLooking?: boolean;
}

/** A problem that has been opened to one user in one contest. */
export interface OpenedProblem extends ContestantProblem {
  user: User;
  viewer: Viewer;
  contest: Contest;
  contestant: Contestant | null;
  window: Window;
  problem: ContestProblem;
  revision: Revision;
  /** Set while the problem is played in timed attempts. */
  timed: { rules: AttemptRules; latest: Attempt | null } | null;
  /** For each test case with personal inputs, the test case whose pool has them. */
  pools: Map<number, number>;
  /** The contestant's personal inputs, by test case. In a timed problem, those of the latest attempt. */
  given: Map<number, BlobRef>;
}

/** The one gate to a problem's statement, files, inputs and uploads. */
export function openProblem(app: App, wanted: WantedProblem, at = app.clock()): OpenedProblem {
  const { user } = wanted;
  const contest = contestNamed(app, wanted.contest);
  const contestant = contestantOf(app, contest.id, user.id);
  const barrier = contestBarrier(app, contest, user, contestant);
  if (barrier) throw barrier;
  const problem = problemIn(app, contest, wanted.problem);
  const closure = closureOf(app, contest, problem.id, user);
  if (closure) throw closure;
  const lock = lockOn(app, contest, user, contestant, problem);
  if (lock)
    throw new Refusal(
      403,
      'problem-locked',
      joined([say('Problem {label} is not open yet.', { label: problem.label }), lock.why]),
    );

  if (!wanted.isOnlyLooking) noteProblemSeen(app, contestant);
  const whose = { contestId: contest.id, contestantId: contestant?.id ?? NOBODY, problemId: problem.id };
  const window = windowOf(contest, contestant, problem);
  const rules = attemptRulesOf(app, contest, problem.id);
  const latest = (rules && attemptsAt(app, whose).at(-1)) ?? null;
  const pools = contest.personalInputs ? poolsServing(app, contest, problem) : new Map<number, number>();
  const given = contest.personalInputs ? inputsGiven(app, whose, latest?.id ?? null) : new Map<number, BlobRef>();
  for (const [testCaseId, pool] of pools) {
    const input = given.get(testCaseId) ?? given.get(pool);
    if (input) given.set(testCaseId, input);
  }
  return {
    user,
    ...whose,
    viewer: viewerOf(user, contest, 'owner'),
    contest,
    contestant,
    window,
    problem,
    revision: revisionPlayed(app, problem),
    timed: rules && at < window.dueAt ? { rules, latest } : null,
    pools,
    given,
  };
}

/** Reads the contestant again after a wait, in which another upload may have entered them or used their quota. */
export function withContestantAsNow(app: App, opened: OpenedProblem): OpenedProblem {
  const contestant = contestantOf(app, opened.contestId, opened.user.id);
  return { ...opened, contestant, contestantId: contestant?.id ?? NOBODY };
}

/** Names the contestant's share of a limit, and stays the same when their first upload enters them. */
export const limitKeyOf = ({ contestId, contestant, user }: OpenedProblem): string =>
  `${contestId} ${contestant?.founderId ?? user.id}`;

export const ownOutputs = (app: App, opened: OpenedProblem, testCaseIds?: number[]): Map<number, ListedOutput[]> =>
  outputsOnProblem(app, opened.contest, opened.viewer, opened, testCaseIds);
