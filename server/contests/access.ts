import type { BlobRef } from '../../worker/blobs/blobs.ts';
import type { User } from '../accounts/users.ts';
import { type Attempt, type AttemptRules, attemptRulesOf, attemptsAt } from '../attempts/attempts.ts';
import { time } from '../http/format.ts';
import type { Call } from '../http/route.ts';
import type { Desk, Judge } from '../judge.ts';
import { inputsGiven } from '../personal/personal-tests.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import { Refusal } from '../refusal.ts';
import { type Contestant, findContestant } from './contestants.ts';
import { CONTEST_COLUMNS, type Contest, type ContestProblem, contestNamed, problemIn } from './contests.ts';
import { deadlineOf, phaseOf } from './schedule.ts';

/** A problem that has been opened to one user in one contest. */
export interface Seat extends Desk {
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

/** Why this user may not see the contest's problems, or null if they may. */
export function contestBarrier(
  judge: Judge,
  contest: Contest,
  user: User,
  contestant: Contestant | null,
): Refusal | null {
  if (user.role === 'admin') return null;
  if (!contestant && contest.entry !== 'open') {
    const remedy = contest.entry === 'code' ? 'Join it with its code.' : 'Ask its organiser to add you.';
    return new Refusal(403, 'not-entered', `You are not entered in ${contest.name}. ${remedy}`);
  }
  if (judge.clock() < contest.startAt) {
    return new Refusal(403, 'not-started', `${contest.name} starts on ${time(contest.startAt, contest.timeZone)}.`);
  }
  return null;
}

/** The contests with an end that hold this problem and are not yet over. */
export function contestsReserving(judge: Judge, problemId: number): Contest[] {
  const sql = `SELECT ${CONTEST_COLUMNS} FROM contest_problems JOIN contests ON contests.id = contest_id
    WHERE problem_id = ? AND end_at IS NOT NULL`;
  return judge.db.all<Contest>(sql, problemId).filter((contest) => phaseOf(judge, contest) !== 'over');
}

/** A scheduled problem is closed everywhere else, except in a contest whose own clock is running. */
export function isClosedIn(judge: Judge, contest: Contest, problemId: number): boolean {
  const reserving = contestsReserving(judge, problemId);
  return reserving.length > 0 && !reserving.some(({ id }) => id === contest.id);
}

export function refuseClosed(judge: Judge, contest: Contest, problemId: number, user: User): void {
  if (user.role === 'admin' || !isClosedIn(judge, contest, problemId)) return;
  throw new Refusal(
    403,
    'problem-closed',
    'This problem is closed for now by the organiser. It opens again later, with your results kept.',
  );
}

/** The one gate to a problem's statement, files, inputs and uploads. */
export function takeSeat({ judge, user, param }: Call, at = judge.clock()): Seat {
  const contest = contestNamed(judge, param('contest'));
  const contestant = findContestant(judge, contest.id, user.id);
  const barrier = contestBarrier(judge, contest, user, contestant);
  if (barrier) throw barrier;
  const problem = problemIn(judge, contest, param('problem'));
  refuseClosed(judge, contest, problem.id, user);
  const desk = { contestId: contest.id, userId: user.id, problemId: problem.id };
  const rules = contest.personalInputs ? attemptRulesOf(judge, contest.id, problem.id) : null;
  const latest = (rules && attemptsAt(judge, desk).at(-1)) ?? null;
  return {
    ...desk,
    user,
    contest,
    contestant,
    problem,
    revision: revisionById(judge, problem.revisionId),
    timed: rules && at < deadlineOf(contest, contestant) ? { rules, latest } : null,
    given: contest.personalInputs ? inputsGiven(judge, desk, latest?.id ?? null) : new Map(),
    address: `/contests/${contest.slug}/problems/${problem.slug}`,
  };
}
