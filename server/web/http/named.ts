import { notFound } from '../../base/refusal.ts';
import { userNamed } from '../../domain/accounts/manage.ts';
import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import type { User } from '../../domain/accounts/users.ts';
import { type Contestant, contestantOf, teamWithUsername } from '../../domain/contests/contestants.ts';
import { type Contest, contestNamed } from '../../domain/contests/contests.ts';
import { type Problem, problemNamed } from '../../domain/problems/problems.ts';
import { type TestState, testStateNamed } from '../../domain/rejudging/test-states.ts';
import type { WantedProblem } from '../../domain/submissions/opened-problem.ts';
import { type OpenedSubmission, openSubmission } from '../../domain/submissions/opened-submission.ts';
import type { AnyCall, Call } from './route.ts';

// What a request's path names.

export const namedContest = ({ app, param }: AnyCall): Contest => contestNamed(app, param('contest'));

export const namedProblem = ({ app, param }: AnyCall): Problem => problemNamed(app, param('problem'));

export const namedUser = ({ app, param }: AnyCall): User => userNamed(app, param('username'));

/** The contestant that the path names, by a member's username or by a team's own. */
export const namedContestant = (call: AnyCall): Contestant =>
  teamWithUsername(call.app, namedContest(call), call.param('username')) ??
  contestantOf(call.app, namedContest(call).id, namedUser(call).id) ??
  notFound('contestant');

export function namedTest(call: Call): { problem: Problem; test: TestState; address: string } {
  const problem = namedProblem(call);
  const test = testStateNamed(call.app, problem.id, call.param('test'));
  return { problem, test, address: `/admin/problems/${problem.slug}/tests/${test.name}` };
}

export function wantedProblem({ user, param, viewAs }: Call): WantedProblem {
  return { user, contest: param('contest'), problem: param('problem'), isOnlyLooking: viewAs !== undefined };
}

/** Text that is not an id gives 0, which matches no row. */
export const namedId = ({ param }: AnyCall): number => (/^\d{1,15}$/.test(param('id')) ? Number(param('id')) : 0);

export const namedSubmission = (call: Call): OpenedSubmission => openSubmission(call.app, call.user, namedId(call));

/** For staff who are limited to some groups, a contestant of any other group does not exist. */
export function namedContestantInOwnGroups(call: Call): Contestant {
  const contestant = namedContestant(call);
  const groups = groupsOpenTo(call.user, namedContest(call));
  return !groups || groups.includes(contestant.group) ? contestant : notFound('contestant');
}
