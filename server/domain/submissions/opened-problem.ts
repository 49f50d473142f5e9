import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { ContestantProblem } from '../../base/app.ts';
import type { Call } from '../../web/http/route.ts';
import type { User } from '../accounts/users.ts';
import { contestBarrier, refuseClosed } from '../contests/access.ts';
import { type Attempt, type AttemptRules, attemptRulesOf, attemptsAt } from '../contests/attempts.ts';
import { type Contestant, findContestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, calledContest, problemIn } from '../contests/contests.ts';
import { revisionOffered } from '../contests/revision-played.ts';
import { deadlineOf } from '../contests/schedule.ts';
import { inputsGiven } from '../inputs/personal-tests.ts';
import type { Revision } from '../problems/revisions.ts';

/** A problem that has been opened to one user in one contest. */
export interface OpenedProblem extends ContestantProblem {
  user: User;
  contest: Contest;
  contestant: Contestant | null;
  problem: ContestProblem;
  revision: Revision;
  /** Set while the problem is played in timed attempts. */
  timed: { rules: AttemptRules; latest: Attempt | null } | null;
  /** By test case, their personal inputs; in a timed problem, those of the latest attempt. */
  given: Map<number, BlobRef>;
  /** The problem page's path. */
  address: string;
}

/** The one gate to a problem's statement, files, inputs and uploads. */
export function openProblem(call: Call, at = call.app.clock()): OpenedProblem {
  const { app, user, param } = call;
  const contest = calledContest(call);
  const contestant = findContestant(app, contest.id, user.id);
  const barrier = contestBarrier(app, contest, user, contestant);
  if (barrier) throw barrier;
  const problem = problemIn(app, contest, param('problem'));
  refuseClosed(app, contest, problem.id, user);
  const whose = { contestId: contest.id, userId: user.id, problemId: problem.id };
  const rules = contest.personalInputs ? attemptRulesOf(app, contest.id, problem.id) : null;
  const latest = (rules && attemptsAt(app, whose).at(-1)) ?? null;
  return {
    ...whose,
    user,
    contest,
    contestant,
    problem,
    revision: revisionOffered(app, problem, contest),
    timed: rules && at < deadlineOf(contest, contestant) ? { rules, latest } : null,
    given: contest.personalInputs ? inputsGiven(app, whose, latest?.id ?? null) : new Map(),
    address: `/contests/${contest.slug}/problems/${problem.slug}`,
  };
}
