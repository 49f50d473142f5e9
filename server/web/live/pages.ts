import type { User } from '../../domain/accounts/users.ts';
import { readerIn } from '../../domain/contests/access.ts';
import { type Contestant, contestantOf, NOBODY } from '../../domain/contests/contestants.ts';
import { contestById, findContest } from '../../domain/contests/contests.ts';
import { unreadOf } from '../../domain/messages/messages.ts';
import { boardBarrier } from '../../domain/standings/board-access.ts';
import { identify } from '../http/caller.ts';
import { worded } from '../http/languages.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall, Route } from '../http/route.ts';
import { boardQuery, wantedAudience } from '../scoreboard/board-query.ts';
import { addListener, tellOfMissedChanges } from './listeners.ts';
import { watchBoard } from './live-boards.ts';
import { frame, openStream, send } from './streams.ts';

function streamContest(call: AnyCall): void {
  const { app, request, user } = call;
  const { id: contestId, slug, teamSize } = namedContest(call);
  const contestantFor = (who: User | null): Contestant | null => who && contestantOf(app, contestId, who.id);
  const readerIdOf = (who: User | null): number | null =>
    readerIn(contestById(app, contestId), who, contestantFor(who))?.userId ?? null;
  const readerId = readerIdOf(user);
  const wantsBoard = Boolean(queryText(request, 'board'));
  const maySeeBoard = (who: User | null): boolean => !boardBarrier(app, contestById(app, contestId), who);
  const showsBoard = wantsBoard && maySeeBoard(user);
  const teamOf = (who: User | null): string | null => (teamSize > 1 && contestantFor(who)?.teamCode) || null;
  const team = teamOf(user);
  const contestantId = contestantFor(user)?.id ?? NOBODY;
  const stream = openStream(call, () => {
    const now = identify(app, request);
    const isSameUser =
      now?.id === user?.id &&
      now?.role === user?.role &&
      now?.posts === user?.posts &&
      now?.username === user?.username;
    return (
      isSameUser &&
      findContest(app, slug)?.id === contestId &&
      readerIdOf(now) === readerId &&
      teamOf(now) === team &&
      (contestantId === NOBODY || contestantFor(now)?.id === contestantId) &&
      (!showsBoard || maySeeBoard(now))
    );
  });
  addListener(app, contestId, readerId, stream);
  const since = queryText(request, 'since');
  if (since) tellOfMissedChanges(app, stream, Number(since) || 0, contestId, contestantId);
  // A message may have been sent since the page was drawn.
  const reader = readerIn(contestById(app, contestId), user, contestantFor(user));
  const unread = reader && unreadOf(app, reader);
  if (unread) send(stream, frame('unread', { ...unread, text: worded(request, unread.text) }));
  if (!showsBoard) return;
  watchBoard(
    app,
    { contestId, audience: wantedAudience(call), query: boardQuery(call) },
    stream,
    user && (contestantFor(user) ?? { founderId: user.id, username: user.username }),
  );
}

export const livePages: Route[] = [
  { method: 'get', path: '/contests/:contest/live', access: 'anyone', handle: streamContest },
];
