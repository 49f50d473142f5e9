import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import type { Contestant } from '../../domain/contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../../domain/contests/contests.ts';
import { groupNamed } from '../../domain/contests/groups.ts';
import { isKnownToStaff } from '../../domain/contests/known-problems.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

interface ReportScope {
  contest: Contest;
  problems: ContestProblem[];
  isWanted(contestant: Contestant): boolean;
}

/** The problems and contestants that a member of staff may see in a report, within the group that they have chosen. */
export function reportScope(call: Call): ReportScope {
  const { app, request, user } = call;
  const contest = namedContest(call);
  const group = groupNamed(app, contest, queryText(request, 'group'));
  const limits = groupsOpenTo(user, contest);
  return {
    contest,
    problems: problemsOf(app, contest).filter((problem) => isKnownToStaff(app, user, contest, problem)),
    isWanted: (contestant) => (limits?.includes(contestant.group) ?? true) && (!group || contestant.group === group),
  };
}
