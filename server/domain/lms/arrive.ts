// A student's click on a link: where it leads, as whom, and what it takes to get there.

import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { isStaff, may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { enter } from '../contests/contestants.ts';
import { type Contest, findContest, problemsOf } from '../contests/contests.ts';
import { phaseOf } from '../contests/schedule.ts';
import { noteColumn, noteStudent, tieOf } from './courses.ts';
import { findAccount, mayBeTied, newAccountFor, tieAccount, tiedAccount } from './launch-account.ts';
import { refuseLaunch } from './logins.ts';
import { recheckMarks, recheckMarksOf } from './owe-marks.ts';
import type { Launch } from './verify-launch.ts';

interface Target {
  contest: Contest;
  problemId: number | null;
  tieId: number;
  path: string;
}

/** The refusal is the same whether or not the contest exists. */
export function targetOf(app: App, launch: Launch): Target {
  const { target, course } = launch;
  const words = say(
    'This link leads to no contest that is tied to your course. Your teacher must choose its content again.',
  );
  const contest = findContest(app, target.contest);
  const tieId = contest && tieOf(app, contest, launch);
  if (!contest || !tieId)
    refuseLaunch(app, `the course ${course.contextId} is not tied to the contest "${target.contest}"`, words);
  const home = `/contests/${contest.slug}`;
  if (!target.problem) return { contest, problemId: null, tieId, path: home };
  const problem =
    problemsOf(app, contest).find(({ slug }) => slug === target.problem) ??
    refuseLaunch(app, `the contest ${contest.slug} has no problem "${target.problem}"`, words);
  return { contest, problemId: problem.id, tieId, path: `${home}/problems/${problem.slug}` };
}

/** The browser's own sign-in. It is `vouched` for once its user has signed in for this launch, or has agreed to the tie. */
export interface Browser {
  user: User | null;
  answer: 'vouched' | 'not-mine' | null;
}

export type Arrival =
  | { kind: 'account'; user: User }
  /** An account here may be theirs, and its owner must sign in once. */
  | { kind: 'sign-in' }
  /** Somebody is signed in already, who on a shared computer may be another person. */
  | { kind: 'ask'; user: User; mayMakeNew: boolean };

function accountFor(app: App, launch: Launch, contest: Contest, { user, answer }: Browser): Arrival {
  const as = (account: User): Arrival => ({ kind: 'account', user: tieAccount(app, launch, account) });
  const tied = tiedAccount(app, launch);
  if (tied) return { kind: 'account', user: tied };
  if (user && answer === 'vouched') return as(user);
  const found = findAccount(app, launch, contest);
  if (found && found !== 'needs-sign-in') return as(found);
  const mayMakeNew = found === null;
  if (user && !answer && mayBeTied(app, launch, user) && !(mayMakeNew && isStaff(user)))
    return { kind: 'ask', user, mayMakeNew };
  return mayMakeNew ? as(newAccountFor(app, launch)) : { kind: 'sign-in' };
}

function admit(app: App, launch: Launch, contest: Contest, user: User): void {
  if (user.disabled) throw new Refusal(403, 'disabled', say('This account is disabled. Ask an admin.'));
  if (may(user, 'assist', contest)) return;
  if (phaseOf(app, contest) !== 'over' || contest.practiceAllowed) enter(app, contest, user);
  noteStudent(app, launch, user);
  app.db.afterCommit(() => recheckMarksOf(app, user));
}

/** Finds or makes the account, and enters it. It signs nobody in. */
export function arrive(app: App, launch: Launch, browser: Browser): Promise<Arrival> {
  return app.db.sharedTransaction(() => {
    const { contest, problemId, tieId } = targetOf(app, launch);
    if (noteColumn(app, tieId, launch, problemId)) app.db.afterCommit(() => recheckMarks(app, contest.id));
    const arrival = accountFor(app, launch, contest, browser);
    if (arrival.kind === 'account') admit(app, launch, contest, arrival.user);
    return arrival;
  });
}
