// The events that followers get are stored as they are first sent, so that a token means the same after a restart.

import pLimit from 'p-limit';
import { getOrInsert } from '../../../common/maps.ts';
import { type App, perApp } from '../../base/app.ts';
import { invalidateOnChanges } from '../changes.ts';
import { titleForAll } from '../contests/access.ts';
import { type Contest, contestById, problemsOf } from '../contests/contests.ts';
import type { Row } from '../standings/board.ts';
import { boardState } from '../standings/board-state.ts';
import type { Audience } from '../standings/mask.ts';
import { standingsOf } from '../standings/read-standings.ts';
import type { Standings } from '../standings/standings.ts';
import { type Epoch, epochOf, isCurrent } from './feed-epochs.ts';
import {
  awardEvents,
  canBeFollowed,
  type FeedEvent,
  headEvents,
  stateEvent,
  teamEvents,
  triesOf,
  tryEvents,
} from './feed-events.ts';
import { FeedWatch } from './feed-watch.ts';
import { FeedWriter, type Steps } from './feed-writer.ts';

const SLICE_MS = 10;

export class LiveFeed {
  readonly watch: FeedWatch;
  /** The contestants that may have changed. */
  private readonly stale = new Set<number>();
  /** What was last compared as a whole. Other standings mean that anything may have changed. */
  private compared: { standings: WeakRef<Standings>; facts: string; version: number } | null = null;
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

  /** Stores all that has happened so far. Callers who ask before the update begins share it. */
  catchUp(): Promise<Epoch> {
    this.waiting ??= this.inTurn(async () => {
      await Promise.resolve();
      this.waiting = null;
      for (;;) {
        const feed = await this.update();
        if (feed) return feed;
      }
    });
    return this.waiting;
  }

  /** Returns null if the feed had to start again meanwhile. */
  private async update(): Promise<Epoch | null> {
    const { app, audience, stale, compared } = this;
    // If this update is not completed, the next one compares everything.
    this.compared = null;
    // Asked first, so that nothing is called final before its results are stored.
    const isFinal = boardState(app, contestById(app, this.contestId), audience) === 'final';
    const owners = new Set(stale);
    stale.clear();
    const standings = await standingsOf(app, this.contestId, audience, 'latest');
    const { contest, board, version } = standings;
    const feed = epochOf(app, contest, audience, (next) => new FeedWriter(app, next).emptyCollections());
    const facts = JSON.stringify([
      feed.id,
      stateEvent(app, contest, isFinal),
      problemsOf(app, contest).map((one) => titleForAll(app, contest, one)),
    ]);
    const isWholeKnown = compared?.standings.deref() === standings && compared.facts === facts;
    if (!isWholeKnown || owners.size > 0 || version !== compared.version) {
      const changed = isWholeKnown && !(isFinal && board.rule.acrossField) ? owners : 'all';
      if (!(await this.write(feed, this.changes(new FeedWriter(app, feed), standings, isFinal, changed)))) return null;
    }
    this.compared = { standings: new WeakRef(standings), facts, version };
    return feed;
  }

  /** Writes for a few milliseconds in each transaction. Returns false if the feed must start again first. */
  private async write(feed: Epoch, steps: Steps): Promise<boolean> {
    const { app, contestId, audience } = this;
    for (;;) {
      const isWritten = await app.db.sharedTransaction(() => {
        if (!isCurrent(app, feed, contestById(app, contestId), audience)) return false;
        for (const until = performance.now() + SLICE_MS; performance.now() < until; )
          if (steps.next().done) return true;
        return null;
      });
      if (isWritten !== null) return isWritten;
    }
  }

  private *changes(writer: FeedWriter, standings: Standings, isFinal: boolean, changed: Set<number> | 'all'): Steps {
    const { app, audience } = this;
    const { contest, board } = standings;
    const withResults = isFinal || canBeFollowed(standings);
    const rows = new Map(board.rows.map((row) => [row.id, row]));
    const head = headEvents(app, standings, audience);
    const awards = isFinal ? awardEvents(standings) : [];
    const state = stateEvent(app, contest, isFinal);
    function* eventsOfRow(row: Row): Iterable<FeedEvent> {
      const { shared, team } = teamEvents(row);
      for (const one of shared) writer.share(one);
      yield team;
      for (const one of triesOf(app, standings, audience, row, withResults).sort((a, b) => a.at - b.at))
        yield* tryEvents(contest, one, '../api/v1/');
    }

    yield* writer.add(head);
    for (const id of changed === 'all' ? new Set([...rows.keys(), ...writer.owners()]) : changed) {
      const row = rows.get(id);
      yield* writer.replace(row ? eventsOfRow(row) : [], id);
      yield;
    }
    if (changed === 'all' || writer.hasChangedTeams) {
      const all = [...rows.values()];
      yield* writer.sweep('organizations', new Set(all.map(({ affiliation }) => affiliation)));
      yield* writer.sweep('groups', new Set(all.map(({ group }) => group)));
    }
    yield* writer.replace([...head, ...awards]);
    yield* writer.setState(state);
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
  return getOrInsert(feedsOf(app), `${contest.id} ${audience}`, () => new LiveFeed(app, contest.id, audience));
}
