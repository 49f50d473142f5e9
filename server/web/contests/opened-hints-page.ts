// Staff's list of who has opened which hints.

import { queryWith, time } from '../../../common/format.ts';
import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import { contestantById } from '../../domain/contests/contestants.ts';
import { type ContestProblem, problemsOf } from '../../domain/contests/contests.ts';
import { isKnownToStaff } from '../../domain/contests/known-problems.ts';
import { hintCounts } from '../../domain/contests/opened-hints.ts';
import { explanationsOf } from '../../domain/problems/explanations.ts';
import { managing } from '../http/contest-frame.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { mapPage, type Paged, paged } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

interface Row {
  name: string;
  /** The problem's page, as this contestant sees it. */
  address: string;
  problem: string;
  opened: string;
  lastOpened: string;
}

function rowsOf(call: Call): Paged<Row> {
  const { app, request, user } = call;
  const { managed, home } = managing(call);
  const problems = new Map(problemsOf(app, managed).map((problem) => [problem.id, problem]));
  const counts = paged(request, (...range) => hintCounts(app, managed.id, groupsOpenTo(user, managed), ...range));
  return mapPage(counts, ({ contestantId, problemId, count, lastOpenedAt }) => {
    const { name, username } = contestantById(app, contestantId);
    const problem = problems.get(problemId) as ContestProblem;
    const total = Math.max(count, explanationsOf(app, problem).hints.length);
    const at = `/contests/${managed.slug}/problems/${problem.slug}`;
    return {
      name,
      address: `${home}/contestants/${username}/view${queryWith({}, { at })}#hints`,
      problem: isKnownToStaff(app, user, managed, problem) ? `${problem.label}. ${problem.title}` : problem.label,
      opened: `${count === 1 ? 'Hint 1' : `Hints 1 to ${count}`} of ${total}`,
      lastOpened: time(lastOpenedAt, managed.timeZone),
    };
  });
}

export const openedHintsPage: Route = {
  method: 'get',
  path: '/admin/contests/:contest/hints',
  access: 'assistant',
  handle: (call) => render(call, 'admin/opened-hints', { ...contestPage(call, 'Hints'), rows: rowsOf(call) }),
};
