// The events that followers get are stored as they are first sent, so that a token means the same after a restart.
// Only additions are appended. A correction, a thaw or an erasure starts the feed again, under another epoch.

import { randomBytes } from 'node:crypto';
import pLimit from 'p-limit';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import { invalidateOnChanges } from '../changes.ts';
import { titleForAll } from '../contests/access.ts';
import type { Contest } from '../contests/contests.ts';
import { contestById, problemsOf } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
import { boardState } from '../standings/board-state.ts';
import type { Audience } from '../standings/mask.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { FeedEvent } from './feed-events.ts';
import { awardEvents, canBeFollowed, headEvents, stateEvent, teamEvents, triesOf, tryEvents } from './feed-events.ts';
import { FeedWatch } from './feed-watch.ts';

const [OF_CONTEST, SHARED] = [0, -1];
const SLICE_MS = 10;
const CLEARED_AT_ONCE = 1000;
/** These change in the ordinary course of a contest. */
const UPDATED = ['contest', 'problems', 'awards', 'state'];

export interface Epoch {
  id: number;
  epoch: string;
  thawedAt: number | null;
}

class Corrected extends Error {}

function clearSomeEnded({ db }: App): boolean {
  const sql = `DELETE FROM feed_events WHERE position IN (SELECT position FROM feeds CROSS JOIN feed_events ON feed_id = id
    WHERE contest_id IS NULL LIMIT ${CLEARED_AT_ONCE})`;
  if (db.run(sql)) return true;
  db.run('DELETE FROM feeds WHERE contest_id IS NULL');
  return false;
}

export class LiveFeed {
  readonly watch: FeedWatch;
  /** The contestants that may have changed. */
  private readonly stale = new Set<number>();
  /** What was last compared as a whole. Other standings mean that anything may have changed. */
  private compared = { standings: new WeakRef({}), facts: '', version: -1 };
  private readonly inTurn = pLimit(1);
  private waiting: Promise<Epoch> | null = null;

  constructor(
    private readonly app: App,
    private readonly contestId: number,
    readonly audience: Audience,
  ) {
    this.watch = new FeedWatch(app, this);
  }

  markStale(contestantId: number): void {
    this.stale.add(contestantId);
  }

  /** Stores all that has happened so far. Those who ask before it begins share the work. */
  catchUp(): Promise<Epoch> {
    this.waiting ??= this.inTurn(async () => {
      await Promise.resolve();
      this.waiting = null;
      for (;;) {
        const epoch = await this.update().catch((error: unknown) => {
          this.compared.facts = '';
          if (error instanceof Corrected) return this.end();
          throw error;
        });
        if (epoch) return epoch;
      }
    });
    return this.waiting;
  }

  private end(): void {
    this.app.db.run(
      'UPDATE feeds SET contest_id = NULL, audience = NULL WHERE contest_id = ? AND audience = ?',
      this.contestId,
      this.audience,
    );
    // No reader waits for the clearing, which a full disk would hold up.
    void inSteps(this.app, 'Clearing away an ended feed', () => clearSomeEnded(this.app));
  }

  private epochOf({ id, thawedAt }: Contest): Epoch {
    const { db } = this.app;
    const sql = 'SELECT id, epoch, thawed_at AS thawedAt FROM feeds WHERE contest_id = ? AND audience = ?';
    const known = db.get<Epoch>(sql, id, this.audience);
    if (known && known.thawedAt !== thawedAt) throw new Corrected();
    if (known) return known;
    const epoch = randomBytes(5).toString('hex');
    const insert = 'INSERT INTO feeds (contest_id, audience, epoch, thawed_at) VALUES (?, ?, ?, ?)';
    return { id: db.insert(insert, id, this.audience, epoch, thawedAt), epoch, thawedAt };
  }

  private async update(): Promise<Epoch> {
    const { app, audience, stale } = this;
    // Asked first, so that nothing is called final before its results are stored.
    const isFinal = boardState(app, contestById(app, this.contestId), audience) === 'final';
    const owners = new Set(stale);
    stale.clear();
    const standings = await standingsOf(app, this.contestId, audience, 'latest');
    const { contest, board, version } = standings;
    const feed = this.epochOf(contest);
    const withResults = isFinal || canBeFollowed(standings);
    const tail = (): FeedEvent[] => [...(isFinal ? awardEvents(standings) : []), stateEvent(app, contest, isFinal)];
    const facts = JSON.stringify([
      feed.id,
      isFinal,
      stateEvent(app, contest, isFinal),
      problemsOf(app, contest).map((one) => titleForAll(app, contest, one)),
    ]);
    const isWholeKnown = this.compared.standings.deref() === standings && this.compared.facts === facts;
    if (isWholeKnown && owners.size === 0 && version === this.compared.version) return feed;

    const rows = new Map(board.rows.map((row) => [row.id, row]));
    if (!isWholeKnown || (isFinal && board.rule.acrossField))
      for (const id of [
        ...rows.keys(),
        ...app.db.column<number>('SELECT DISTINCT owner FROM feed_events WHERE feed_id = ? AND owner > 0', feed.id),
      ])
        owners.add(id);
    const [head, end] = [headEvents(app, standings, audience), tail()];
    const isOver = app.db.exists(
      "SELECT 1 FROM feed_events WHERE feed_id = ? AND type = 'state' AND data ->> 'end_of_updates' IS NOT NULL",
      feed.id,
    );
    const store = (owner: number, events: FeedEvent[], all = events): void =>
      this.store(feed, owner, events, all, isOver);
    const storeRow = (id: number, row: Row | undefined): void => {
      if (!row) return void store(id, []);
      const { shared, team } = teamEvents(row);
      for (const one of shared)
        if (
          !app.db.exists(
            'SELECT 1 FROM feed_events WHERE feed_id = ? AND type = ? AND object_id = ?',
            feed.id,
            one.type,
            one.id,
          )
        )
          this.append(feed, SHARED, one);
      const tries = triesOf(app, standings, audience, row, withResults).sort((a, b) => a.at - b.at);
      store(id, [team, ...tries.flatMap((one) => [...tryEvents(contest, one, '../api/v1/')])]);
    };

    app.db.transaction(() => store(OF_CONTEST, head, [...head, ...end]));
    while (owners.size > 0) {
      await app.db.sharedTransaction(() => {
        const until = performance.now() + SLICE_MS;
        for (const id of owners) {
          storeRow(id, rows.get(id));
          owners.delete(id);
          if (performance.now() > until) break;
        }
      });
    }
    app.db.transaction(() => store(OF_CONTEST, end, [...head, ...end]));
    this.compared = { standings: new WeakRef(standings), facts, version };
    return feed;
  }

  /** Appends those of `events` that are news. `all` is everything that their owner has now. */
  private store(feed: Epoch, owner: number, events: FeedEvent[], all: FeedEvent[], isOver: boolean): void {
    const { db } = this.app;
    // An erasure may have dropped it meanwhile.
    if (!db.exists('SELECT 1 FROM feeds WHERE id = ? AND contest_id IS NOT NULL', feed.id)) throw new Corrected();
    const keyOf = ({ type, id }: Pick<FeedEvent, 'type' | 'id'>): string => `${type} ${id}`;
    const sql =
      'SELECT type, object_id AS id, data FROM feed_events INDEXED BY feed_events_by_owner WHERE feed_id = ? AND owner = ?';
    const sent = new Map(
      db
        .all<{ type: string; id: string | null; data: string }>(sql, feed.id, owner)
        .map((one) => [keyOf(one), one.data]),
    );
    const kept = new Set(all.map(keyOf));
    if ([...sent.keys()].some((key) => !kept.has(key))) throw new Corrected();
    for (const event of events) {
      const before = sent.get(keyOf(event));
      if (before === JSON.stringify(event.data)) continue;
      if (isOver || (before && !UPDATED.includes(event.type))) throw new Corrected();
      this.append(feed, owner, event);
    }
  }

  private append(feed: Epoch, owner: number, { type, id, data }: FeedEvent): void {
    const sql = 'INSERT INTO feed_events (feed_id, owner, type, object_id, data) VALUES (?, ?, ?, ?, ?)';
    this.app.db.run(sql, feed.id, owner, type, id, JSON.stringify(data));
  }
}

const feedsOf = perApp((app) => {
  const feeds = new Map<string, LiveFeed>();
  const markStale = ({ contestId, contestantId }: { contestId: number; contestantId: number }): void => {
    for (const audience of ['public', 'staff']) feeds.get(`${contestId} ${audience}`)?.markStale(contestantId);
  };
  invalidateOnChanges(app, (changes) => changes.filter(({ contestantId }) => contestantId).forEach(markStale));
  return feeds;
});

export function liveFeed(app: App, contest: Contest, audience: Audience): LiveFeed {
  const key = `${contest.id} ${audience}`;
  const feed = feedsOf(app).get(key) ?? new LiveFeed(app, contest.id, audience);
  feedsOf(app).set(key, feed);
  return feed;
}
