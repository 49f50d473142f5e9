import { calledContest } from '../contests/contests.ts';
import { requireOver } from '../contests/open-results.ts';
import type { Call } from '../http/route.ts';
import { inSlices } from '../in-slices.ts';
import { standingsOf } from '../standings/kept-standings.ts';
import { eventFeed } from './event-feed.ts';

export async function sendEventFeed(call: Call): Promise<void> {
  const { judge, response } = call;
  const contest = calledContest(call);
  requireOver(judge, contest);
  const events = await eventFeed(judge, await standingsOf(judge, contest.id, 'full'));
  response.attachment('event-feed.ndjson').type('application/x-ndjson');
  await inSlices(events, (event) => response.write(`${JSON.stringify(event)}\n`));
  response.end();
}
