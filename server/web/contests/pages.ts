import { say } from '../../../common/words/say.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { contestBarrier } from '../../domain/contests/access.ts';
import { membersOf } from '../../domain/contests/contestants.ts';
import { type Contest, listContests, problemsOf } from '../../domain/contests/contests.ts';
import { hasGroupCodes } from '../../domain/contests/groups.ts';
import { join } from '../../domain/contests/join.ts';
import { startClock } from '../../domain/contests/own-clock.ts';
import { CLOSED_OUTPUTS, closureOf } from '../../domain/contests/reserved-problems.ts';
import { isOver, type Phase, phaseOf } from '../../domain/contests/schedule.ts';
import { isSettled } from '../../domain/contests/teams.ts';
import { ownDueTime } from '../../domain/contests/window.ts';
import { rulesInWords } from '../../domain/formats/rules-in-words.ts';
import { aliasOf } from '../../domain/standings/aliases.ts';
import { fieldFor, ownBadge } from '../../domain/standings/own-results.ts';
import { rulePlayed } from '../../domain/standings/rules.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { namedContest } from '../http/named.ts';
import { type Paged, paged } from '../http/paging.ts';
import { shareWithVisitors } from '../http/public-replies.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { glanceAt } from './glance.ts';
import { listedProblems } from './problem-list.ts';

export function pageOfContests(
  { app, request, user }: AnyCall,
  onlyStaffed = false,
): Paged<Contest & { phase: Phase }> {
  return paged(request, (limit, offset) =>
    listContests(app, user, limit, offset, onlyStaffed).map((contest) => ({
      ...contest,
      phase: phaseOf(app, contest),
    })),
  );
}

function showContests(call: AnyCall): void {
  shareWithVisitors(call);
  render(call, 'public/home', { title: say('Contests'), contests: pageOfContests(call) });
}

const descriptions = new WeakMap<Contest, string>();

async function descriptionOf(contest: Contest): Promise<string> {
  if (!contest.description) return '';
  const html =
    descriptions.get(contest) ??
    (await import('../../domain/problems/markdown.ts')).renderPlainMarkdown(contest.description);
  descriptions.set(contest, html);
  return html;
}

async function showContest(call: AnyCall): Promise<void> {
  const { app, user } = call;
  const frame = contestFrame(call, namedContest(call));
  const { contest, contestant } = frame;
  const barrier = user && contestBarrier(app, contest, user, contestant);
  const field =
    user && !barrier && rulePlayed(app, contest).acrossField
      ? await fieldFor(app, contest, user, problemsOf(app, contest), 'if-ready')
      : null;
  const problems = (user && !barrier ? listedProblems(app, contest, user, contestant) : []).map(
    ({ problem, ...listed }) => ({
      closed: user !== null && closureOf(app, contest, problem.id, user) !== null,
      due: ownDueTime(contest, contestant, problem),
      isDue: isOver(app, contest, contestant, problem),
      badge: listed.lock ? null : ownBadge(app, contest, contestant, problem, field),
      ...listed,
    }),
  );
  const mayPlay =
    user !== null && !may(user, 'assist', contest) && frame.phase !== 'over' && barrier?.code !== 'not-entered';
  const asksCode = mayPlay && !contestant?.group && contest.entry === 'open' && hasGroupCodes(app, contest);
  const mayChange = mayPlay && !(contestant && isSettled(app, contestant));
  const showsTeam = contest.teamSize > 1 && (mayPlay || contestant?.teamCode);
  shareWithVisitors(call);
  render(call, 'contestant/contest', {
    title: contest.name,
    frame,
    contest,
    contestant,
    barrier,
    problems,
    closedNote: problems.some(({ closed, badge }) => closed && badge) ? CLOSED_OUTPUTS : null,
    glance: user && problems.length > 0 ? await glanceAt(app, user, frame, problems) : null,
    description: await descriptionOf(contest),
    rules: rulesInWords(app, contest),
    alias: contest.aliases && contestant ? aliasOf(app, contest.id, contestant.founderId).name : null,
    mayJoin: asksCode || (mayPlay && !contestant && contest.scoreboard === 'contestants'),
    asksCode,
    team: showsTeam ? { mayChange, members: contestant ? membersOf(app, contestant.id) : [] } : null,
  });
}

export const contestPages: Route[] = [
  { method: 'get', path: '/', access: 'anyone', handle: showContests },
  { method: 'get', path: '/contests/:contest', access: 'anyone', handle: showContest },
  {
    method: 'get',
    path: '/contests/:contest/picture',
    access: 'anyone',
    handle(call) {
      const { pictureHash, pictureName } = namedContest(call);
      return sendBlob(call, pictureHash ?? notFound('picture'), pictureName, 'show');
    },
  },
  {
    method: 'post',
    path: '/contests/:contest/start',
    access: 'user',
    async handle(call) {
      await startClock(call.app, namedContest(call), call.user);
      redirect(call, `/contests/${call.param('contest')}`, say('Your clock is running.'));
    },
  },
  {
    method: 'post',
    path: '/contests/:contest/join',
    access: 'user',
    handle: async (call) => {
      const { slug } = await join(call.app, call.user, call.param('contest'), call.request.body);
      redirect(call, `/contests/${slug}`, say('You are entered.'));
    },
  },
];
