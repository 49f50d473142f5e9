import { setImmediate as nextTurn } from 'node:timers/promises';
import { appendTo } from '../../../common/maps.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { hasArrivals } from '../contests/arrivals.ts';
import { contestById } from '../contests/contests.ts';
import { standingsOf } from '../standings/read-standings.ts';
import {
  awardEvents,
  type FedTry,
  type FeedEvent,
  headEvents,
  stateEvent,
  teamEvents,
  triesOf,
  tryEvents,
} from './feed-events.ts';
import { JUDGEMENT_TYPES } from './judgement-types.ts';

/** An ended contest as a Contest API 2026-01 event feed, with the results from the freeze. */
export async function eventFeed(
  app: App,
  contestId: number,
  group: string,
  signal: AbortSignal,
): Promise<Iterable<FeedEvent>> {
  const shared = new Map<string, FeedEvent>();
  const teams = [] as FeedEvent[];
  // Tries are grouped by minute, as sorting them all at once would block other requests.
  const triesByMinute = new Map<number, FedTry[]>();
  // Checked first, so that an upload is either still arriving or among the results that are read.
  let isFinal = !hasArrivals(app, contestById(app, contestId));
  const standings = await standingsOf(app, contestId, 'staff', 'latest');
  const { contest } = standings;
  // One long history fills a turn of the event loop, so the first must not share its turn with the request's.
  await nextTurn();
  await inSlices(
    [...standings.within(group).board.rows],
    (row) => {
      const own = teamEvents(row);
      for (const one of own.shared) shared.set(`${one.type} ${one.id}`, one);
      teams.push(own.team);
      for (const one of triesOf(app, standings, 'staff', row, true)) {
        appendTo(triesByMinute, Math.floor(one.at / 60_000), one);
        isFinal &&= one.isJudged && one.typeId !== JUDGEMENT_TYPES.pending.id;
      }
    },
    signal,
  );

  return (function* (): Iterable<FeedEvent> {
    yield* headEvents(app, standings, 'staff');
    yield* shared.values();
    yield* teams;
    for (const [, tries] of [...triesByMinute].sort(([a], [b]) => a - b))
      for (const one of tries.sort((a, b) => a.at - b.at || a.submissionId - b.submissionId))
        yield* tryEvents(contest, one);
    yield* awardEvents(standings, group);
    yield stateEvent(app, contest, isFinal);
  })();
}
