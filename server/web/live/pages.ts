import type { User } from '../../domain/accounts/users.ts';
import { calledContest, contestById } from '../../domain/contests/contests.ts';
import { mayReadMessages } from '../../domain/messages/questions.ts';
import { identify } from '../http/caller.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { boardQuery, wantedAudience } from '../scoreboard/pages.ts';
import { addListener } from './listeners.ts';
import { watchBoard } from './live-boards.ts';
import { openStream } from './streams.ts';

function streamContest(call: AnyCall): void {
  const { app, request, user } = call;
  const contestId = calledContest(call).id;
  const readerIdOf = (who: User | null): number | null =>
    who && mayReadMessages(app, contestById(app, contestId), who) ? who.id : null;
  const readerId = readerIdOf(user);
  const stream = openStream(call, () => {
    const now = identify(app, request);
    return now?.id === user?.id && now?.role === user?.role && readerIdOf(now) === readerId;
  });
  addListener(app, contestId, readerId, stream);
  if (!queryText(request, 'board')) return;
  watchBoard(
    app,
    { contestId, audience: wantedAudience(call), query: boardQuery(call) },
    stream,
    user?.username ?? null,
  );
}

export const livePages: Route[] = [
  { method: 'get', path: '/contests/:contest/live', access: 'anyone', handle: streamContest },
];
