import { groupNamed } from '../../domain/contests/groups.ts';
import { requireEnded } from '../../domain/contests/open-results.ts';
import { eventFeed } from '../../domain/exports/event-feed.ts';
import type { FeedEvent } from '../../domain/exports/feed-events.ts';
import { sendDownload } from '../http/downloads.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

function* linesOf(events: Iterable<FeedEvent>): Iterable<string> {
  for (const event of events) yield `${JSON.stringify(event)}\n`;
}

export function sendEventFeed(call: Call): Promise<void> {
  const { app, request } = call;
  return sendDownload(call, { name: 'event-feed.ndjson', type: 'application/x-ndjson' }, async (signal) => {
    const contest = namedContest(call);
    requireEnded(app, contest);
    const group = groupNamed(app, contest, queryText(request, 'group'));
    return linesOf(await eventFeed(app, contest.id, group, signal));
  });
}
