import { say } from '../../../common/words/say.ts';
import { notFound } from '../../base/refusal.ts';
import { listContests } from '../../domain/contests/contests.ts';
import { join } from '../../domain/contests/join.ts';
import { hasOpenLesson } from '../../domain/contests/lessons.ts';
import { startClock } from '../../domain/contests/own-clock.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { siteOf } from '../../domain/site/site.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { namedContest } from '../http/named.ts';
import { type Paged, paged } from '../http/paging.ts';
import { shareWithVisitors } from '../http/public-replies.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { siteTextHtml } from '../http/site-texts.ts';
import type { ListedContest } from './contest-list-view.ts';
import { contestView } from './contest-view.ts';
import { homeView } from './home-view.ts';

export function pageOfContests({ app, request, user }: AnyCall, onlyStaffed = false): Paged<ListedContest> {
  return paged(request, (limit, offset) =>
    listContests(app, user, limit, offset, onlyStaffed).map((contest) => ({
      ...contest,
      phase: phaseOf(app, contest),
    })),
  );
}

async function showContests(call: AnyCall): Promise<void> {
  const { app } = call;
  const welcome = await siteTextHtml(siteOf(app).frontPage);
  shareWithVisitors(call);
  render(call, 'public/home', {
    ...homeView(pageOfContests(call), welcome, app.clock()),
    hasLesson: hasOpenLesson(app),
  });
}

async function showContest(call: AnyCall): Promise<void> {
  const view = await contestView(call, contestFrame(call, namedContest(call)));
  shareWithVisitors(call);
  render(call, 'contestant/contest', view);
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
