import { setImmediate as nextTurn } from 'node:timers/promises';
import { requireOver } from '../../domain/contests/open-results.ts';
import { eventFeed } from '../../domain/exports/event-feed.ts';
import type { FeedEvent } from '../../domain/exports/feed-events.ts';
import { standingsOf } from '../../domain/standings/kept-standings.ts';
import { namedContest } from '../http/named.ts';
import { queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { sendStream } from '../http/send-files.ts';

const CHUNK_CHARACTERS = 64 * 1024;

async function* inChunks(events: Iterable<FeedEvent>): AsyncIterable<string> {
  let chunk = '';
  for (const event of events) {
    chunk += `${JSON.stringify(event)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
    await nextTurn();
  }
  yield chunk;
}

export async function sendEventFeed(call: Call): Promise<void> {
  const { app, response } = call;
  const contest = namedContest(call);
  requireOver(app, contest);
  const events = await eventFeed(app, await standingsOf(app, contest.id, 'staff'), queryText(call.request, 'group'));
  await sendStream(response.attachment('event-feed.ndjson').type('application/x-ndjson'), inChunks(events));
}
