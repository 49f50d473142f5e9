// Serving the live event feed to its followers.

import { perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Epoch } from '../../domain/exports/feed-epochs.ts';
import type { LiveFeed } from '../../domain/exports/live-feed.ts';
import { linesAfter, positionOf } from '../../domain/exports/stored-feed.ts';
import { inTurn, ownerOf } from '../http/download-turns.ts';
import { sendStream } from '../http/downloads.ts';
import { queryText } from '../http/paging.ts';
import type { AnyCall } from '../http/route.ts';

const KEEP_ALIVE_MS = 30_000;
const MAX_OF_ONE_OWNER = 100;
/** Staff do not count towards this limit, so that no crowd can keep the resolver out. */
const MAX_PUBLIC = 1000;
const PUBLIC = 'public';

/** How many feeds are open: by owner, and under `PUBLIC` for all but staff. */
const countsOf = perApp(() => new Map<string, number>());

const tooMany = (status: number, message: string): Refusal =>
  new Refusal(status, 'too-many-followers', message).retryAfter(30);

function admit(call: AnyCall, { audience }: LiveFeed): void {
  const counts = countsOf(call.app);
  const owner = ownerOf(call);
  const keys = audience === 'staff' ? [owner] : [owner, PUBLIC];
  if ((counts.get(owner) ?? 0) >= MAX_OF_ONE_OWNER)
    throw tooMany(429, `One account or address may follow ${MAX_OF_ONE_OWNER} feeds at once. Close one first.`);
  if (keys.includes(PUBLIC) && (counts.get(PUBLIC) ?? 0) >= MAX_PUBLIC)
    throw tooMany(503, `The judge has its limit of ${MAX_PUBLIC} followers. Try again later, or sign in as staff.`);
  const add = (change: number): void => {
    for (const key of keys) {
      const count = (counts.get(key) ?? 0) + change;
      if (count > 0) counts.set(key, count);
      else counts.delete(key);
    }
  };
  add(1);
  call.response.once('close', () => add(-1));
}

interface Following {
  live: LiveFeed;
  /** Whether the follower's sign-in still lets them see this feed. It is asked before anything is sent. */
  isEntitled(): boolean;
}

/** Ends when the follower may no longer see the feed. A feed that starts again is sent on the same connection. */
async function* linesFor(call: AnyCall, following: Following, first: Epoch, from: number): AsyncIterable<string> {
  const { app, response } = call;
  const { live, isEntitled } = following;
  const owner = ownerOf(call);
  let feed = first;
  let position = from;
  let keepAliveAt = 0;
  for (;;) {
    const next = await inTurn(app, owner, () => !response.closed && isEntitled() && linesAfter(app, feed, position));
    if (!next) return;
    position = next.position;
    if (next.text) yield next.text;
    if (!next.isLast) continue;
    // The first blank line also tells that the replay is complete.
    if (performance.now() >= keepAliveAt) {
      keepAliveAt = performance.now() + KEEP_ALIVE_MS;
      yield '\n';
    }
    const current = await live.watch.untilNews({ feed, position, until: keepAliveAt }, response);
    if (!current) return;
    if (current.id !== feed.id) [feed, position] = [current, 0];
  }
}

export async function follow(call: AnyCall, following: Following): Promise<void> {
  const { app, request, response } = call;
  // A client that left while its password was checked would never be counted out.
  if (response.closed) return;
  admit(call, following.live);
  const feed = await following.live.catchUp();
  const from = positionOf(app, feed, queryText(request, 'since_token'));
  response.type('application/x-ndjson').setHeader('X-Accel-Buffering', 'no');
  await sendStream(response, linesFor(call, following, feed, from));
}
