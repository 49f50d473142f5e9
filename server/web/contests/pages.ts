import { contestBarrier, isClosedIn } from '../../domain/contests/access.ts';
import { type Contest, calledContest, listContests, problemsOf } from '../../domain/contests/contests.ts';
import { join } from '../../domain/contests/join.ts';
import { type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { ownCell } from '../../domain/standings/own-results.ts';
import { type Paged, paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { contestFrame } from './contest-frame.ts';

export function pageOfContests({ app, request }: AnyCall): Paged<Contest & { phase: Phase }> {
  return paged(request, (limit, offset) =>
    listContests(app, limit, offset).map((contest) => ({ ...contest, phase: phaseOf(app, contest) })),
  );
}

function showContests(call: AnyCall): void {
  render(call, 'public/home', { title: 'Contests', contests: pageOfContests(call) });
}

function showContest(call: AnyCall): void {
  const { app, user } = call;
  const frame = contestFrame(call, calledContest(call));
  const { contest, contestant } = frame;
  const barrier = user && contestBarrier(app, contest, user, contestant);
  const listed = user && !barrier ? problemsOf(app, contest) : [];
  const problems = listed.map((problem) => ({
    ...problem,
    closed: user?.role !== 'admin' && isClosedIn(app, contest, problem.id),
    cell: user && ownCell(app, contest, user.id, problem),
  }));
  render(call, 'contestant/contest', { title: contest.name, ...frame, barrier, problems });
}

export const contestPages: Route[] = [
  { method: 'get', path: '/', access: 'anyone', handle: showContests },
  { method: 'get', path: '/contests/:contest', access: 'anyone', handle: showContest },
  {
    method: 'post',
    path: '/contests/:contest/join',
    access: 'user',
    form: showContest,
    handle: async (call) => redirect(call, `/contests/${(await join(call)).slug}`, 'You are entered.'),
  },
];
