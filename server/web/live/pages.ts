import type { User } from '../../domain/accounts/users.ts';
import { readerIn } from '../../domain/contests/access.ts';
import { type Contestant, contestantOf, NOBODY } from '../../domain/contests/contestants.ts';
import { contestById, findContest } from '../../domain/contests/contests.ts';
import { type Reader, unreadOf } from '../../domain/messages/messages.ts';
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

interface Place {
  contestant: Contestant | null;
  team: string | null;
  reader: Reader | null;
}

function streamContest(call: AnyCall): void {
  const { app, request, user } = call;
  const { id: contestId, slug, teamSize } = namedContest(call);
  /** The user's entry and right to messages as they are now, from one query. */
  const placeOf = (who: User | null): Place => {
    const contestant = who && contestantOf(app, contestId, who.id);
    const team = (teamSize > 1 && contestant?.teamCode) || null;
    return { contestant, team, reader: readerIn(contestById(app, contestId), who, contestant) };
  };
  const { contestant, team, reader } = placeOf(user);
  const readerId = reader?.userId ?? null;
  const wantsBoard = Boolean(queryText(request, 'board'));
  const maySeeBoard = (who: User | null): boolean => !boardBarrier(app, contestById(app, contestId), who);
  const showsBoard = wantsBoard && maySeeBoard(user);
  const contestantId = contestant?.id ?? NOBODY;
  const stream = openStream(call, () => {
    const now = identify(app, request);
    const isSameUser =
      now?.id === user?.id &&
      now?.role === user?.role &&
      now?.posts === user?.posts &&
      now?.username === user?.username;
    if (!isSameUser || findContest(app, slug)?.id !== contestId) return false;
    const place = placeOf(now);
    return (
      (place.reader?.userId ?? null) === readerId &&
      place.team === team &&
      (contestantId === NOBODY || place.contestant?.id === contestantId) &&
      (!showsBoard || maySeeBoard(now))
    );
  });
  addListener(app, contestId, readerId, stream);
  const since = queryText(request, 'since');
  if (since) tellOfMissedChanges(app, stream, Number(since) || 0, contestId, contestantId);
  // A message may have been sent since the page was drawn.
  const unread = reader && unreadOf(app, reader);
  if (unread) send(stream, frame('unread', { ...unread, text: worded(request, unread.text) }));
  if (!showsBoard) return;
  watchBoard(
    app,
    { contestId, audience: wantedAudience(call), query: boardQuery(call) },
    stream,
    user && (contestant ?? { founderId: user.id, username: user.username }),
  );
}

export const livePages: Route[] = [
  { method: 'get', path: '/contests/:contest/live', access: 'anyone', handle: streamContest },
];
