import { calledContest } from '../contests/contests.ts';
import { queryText } from '../http/paging.ts';
import type { Route } from '../http/route.ts';
import { mayReadMessages } from '../messages/questions.ts';
import { boardQuery, wantedSight } from '../standings/pages.ts';
import { joinAudience } from './audience.ts';
import { watchBoard } from './live-boards.ts';
import { openStream } from './streams.ts';

export const livePages: Route[] = [
  {
    method: 'get',
    path: '/contests/:contest/live',
    access: 'anyone',
    handle(call) {
      const { judge, request, response, user } = call;
      const contest = calledContest(call);
      openStream(call);
      joinAudience(judge, contest.id, user && mayReadMessages(judge, contest, user) ? user.id : null, response);
      if (!queryText(request, 'board')) return;
      watchBoard(
        judge,
        { contestId: contest.id, sight: wantedSight(call), query: boardQuery(call) },
        response,
        user?.username ?? null,
      );
    },
  },
];
