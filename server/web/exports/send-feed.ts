import { groupNamed } from '../../domain/contests/groups.ts';
import { requireEnded } from '../../domain/contests/open-results.ts';
import { eventFeed } from '../../domain/exports/event-feed.ts';
import type { FeedEvent } from '../../domain/exports/feed-events.ts';
import { standingsOf } from '../../domain/standings/kept-standings.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { inChunks, sendStream } from '../http/send-files.ts';

function* linesOf(events: Iterable<FeedEvent>): Iterable<string> {
  for (const event of events) yield `${JSON.stringify(event)}\n`;
}

export async function sendEventFeed(call: Call): Promise<void> {
  const { app, response } = call;
  const contest = namedContest(call);
  requireEnded(app, contest);
  const events = await eventFeed(
    app,
    await standingsOf(app, contest.id, 'staff'),
    groupNamed(app, contest, queryText(call.request, 'group')),
  );
  await sendStream(response.attachment('event-feed.ndjson').type('application/x-ndjson'), inChunks(linesOf(events)));
}
