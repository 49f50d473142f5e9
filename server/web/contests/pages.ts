import { may } from '../../domain/accounts/permissions.ts';
import { contestBarrier, isClosedIn } from '../../domain/contests/access.ts';
import { type Contest, listContests, problemsOf } from '../../domain/contests/contests.ts';
import { join } from '../../domain/contests/join.ts';
import { type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { fieldFor, ownResults } from '../../domain/standings/own-results.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { namedContest } from '../http/named.ts';
import { type Paged, paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';

export function pageOfContests({ app, request }: AnyCall): Paged<Contest & { phase: Phase }> {
  return paged(request, (limit, offset) =>
    listContests(app, limit, offset).map((contest) => ({ ...contest, phase: phaseOf(app, contest) })),
  );
}

function showContests(call: AnyCall): void {
  render(call, 'public/home', { title: 'Contests', contests: pageOfContests(call) });
}

async function showContest(call: AnyCall): Promise<void> {
  const { app, user } = call;
  const frame = contestFrame(call, namedContest(call));
  const { contest, contestant } = frame;
  const barrier = user && contestBarrier(app, contest, user, contestant);
  const listed = user && !barrier ? problemsOf(app, contest) : [];
  const field = ruleOf(contest).acrossField ? await fieldFor(app, contest, listed) : null;
  const problems = listed.map((problem) => ({
    ...problem,
    closed: !may(user, 'open-closed-problems') && isClosedIn(app, contest, problem.id),
    badge: ownResults(app, contest, contestant, problem, field).badge,
  }));
  render(call, 'contestant/contest', { title: contest.name, frame, contest, contestant, barrier, problems });
}

export const contestPages: Route[] = [
  { method: 'get', path: '/', access: 'anyone', handle: showContests },
  { method: 'get', path: '/contests/:contest', access: 'anyone', handle: showContest },
  {
    method: 'post',
    path: '/contests/:contest/join',
    access: 'user',
    handle: async (call) => {
      const { slug } = await join(call.app, call.user, call.param('contest'), call.request.body);
      redirect(call, `/contests/${slug}`, 'You are entered.');
    },
  },
];
