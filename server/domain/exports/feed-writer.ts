// A change or a deletion is appended to the feed, and what it replaces is taken out of the stored events.
// So a follower gets every correction, while a replay holds only what is true now.

import type { App } from '../../base/app.ts';
import type { Epoch } from './feed-epochs.ts';
import type { FeedEvent } from './feed-events.ts';

/** The owners of events that are no contestant's. */
const OF_CONTEST = 0;
const SHARED = -1;
const OF_STATE = -2;
const OF_RESTART = -3;
const SWEPT_AT_ONCE = 500;

/** Each collection comes before those that it refers to. */
const COLLECTIONS = ['awards', 'judgements', 'submissions', 'teams', 'groups', 'organizations', 'problems'];
/** An object must follow the one that it refers to, so it is sent again when that one is. */
const REFERS_TO: Record<string, string> = { submissions: 'teams', judgements: 'submissions' };
/** Most events refer to these, so their first copy is updated too. A replay then still has them before the rest. */
const KEEP_THEIR_PLACE = ['contest', 'judgement-types', 'problems'];
const OF_OBJECT = 'feed_id = @feed AND type = @type AND object_id IS @id';
const BY_OBJECT = 'feed_events INDEXED BY feed_events_by_object';

type Key = Pick<FeedEvent, 'type' | 'id'>;
type Stored = Key & { position: number; data: string };

/** Work that may be paused at each step. */
export type Steps = Generator<void>;

const keyOf = ({ type, id }: Key): string => `${type} ${id}`;

/** Writes one update of a stored feed. */
export class FeedWriter {
  /** Whether a team was added, changed or deleted. */
  hasChangedTeams = false;
  private hasAppended = false;

  constructor(
    private readonly app: App,
    private readonly feed: Epoch,
  ) {}

  /** The ICPC's tools merge a feed that has started again into what they have, so they are first told to drop that. */
  emptyCollections(): void {
    for (const type of COLLECTIONS) this.append(OF_RESTART, { type, id: null }, []);
  }

  /** The contestants that the feed has told of. */
  owners(): number[] {
    return this.app.db.column('SELECT DISTINCT owner FROM feed_events WHERE feed_id = ? AND owner > 0', this.feed.id);
  }

  /** Appends those of the contest's own events that are news. */
  *add(events: FeedEvent[]): Steps {
    yield* this.appendNews(OF_CONTEST, events, this.storedOf(OF_CONTEST));
  }

  /** Makes `events` all that their owner has. */
  *replace(events: Iterable<FeedEvent>, owner = OF_CONTEST): Steps {
    const stored = this.storedOf(owner);
    yield* this.appendNews(owner, events, stored);
    for (const gone of [...stored.values()].reverse()) yield void this.append(owner, gone, null);
  }

  /** Call this after the update's other events. */
  *setState(state: FeedEvent): Steps {
    yield* this.replace([state], OF_STATE);
  }

  /** Appends an organisation or a group, unless it is stored already. Its id follows from its content. */
  share(event: FeedEvent): void {
    const sql = `SELECT 1 FROM ${BY_OBJECT} WHERE ${OF_OBJECT} AND data <> 'null'`;
    if (!this.app.db.exists(sql, this.paramsOf(event))) this.append(SHARED, event, event.data);
  }

  /** Deletes the organisations or groups whose names are not among these. */
  *sweep(type: string, names: Set<string | undefined>): Steps {
    const sql = `SELECT object_id AS id, data ->> 'name' AS name FROM ${BY_OBJECT}
      WHERE feed_id = ? AND type = ? AND object_id > ? ORDER BY object_id LIMIT ${SWEPT_AT_ONCE}`;
    for (let after: string | undefined = ''; after !== undefined; yield) {
      const some: { id: string; name: string | null }[] = this.app.db.all(sql, this.feed.id, type, after);
      for (const { id, name } of some) if (name !== null && !names.has(name)) this.append(SHARED, { type, id }, null);
      after = some.at(-1)?.id;
    }
  }

  private storedOf(owner: number): Map<string, Stored> {
    const sql = `SELECT position, type, object_id AS id, data FROM feed_events INDEXED BY feed_events_by_owner
      WHERE feed_id = ? AND owner = ? AND data <> 'null' ORDER BY position`;
    return new Map(this.app.db.all<Stored>(sql, this.feed.id, owner).map((one) => [keyOf(one), one]));
  }

  /** Leaves in `stored` those that are not among the events. */
  private *appendNews(owner: number, events: Iterable<FeedEvent>, stored: Map<string, Stored>): Steps {
    const positions = new Map<string | undefined, number>();
    for (const event of events) {
      const before = stored.get(keyOf(event));
      const isKnown =
        before?.data === JSON.stringify(event.data) && before.position > (positions.get(REFERS_TO[event.type]) ?? 0);
      positions.set(event.type, isKnown ? before.position : this.append(owner, event, event.data));
      stored.delete(keyOf(event));
      yield;
    }
  }

  private paramsOf({ type, id }: Key): Key & { feed: number } {
    return { feed: this.feed.id, type, id };
  }

  /** Null as `value` deletes the object. An id may change owner, so its earlier events go whoever owns them. */
  private append(owner: number, key: Key, value: object | null): number {
    const { db } = this.app;
    // Some followers stop at the end of updates. The state is taken out here, and so is sent again after the news.
    if (!this.hasAppended) {
      const sql = `DELETE FROM ${BY_OBJECT} WHERE ${OF_OBJECT} AND data ->> 'end_of_updates' IS NOT NULL`;
      db.run(sql, this.paramsOf({ type: 'state', id: null }));
    }
    this.hasAppended = true;
    this.hasChangedTeams ||= key.type === 'teams';
    const object = this.paramsOf(key);
    const data = JSON.stringify(value);
    const keepsPlace = value !== null && KEEP_THEIR_PLACE.includes(key.type);
    const first = keepsPlace ? db.number(`SELECT min(position) FROM ${BY_OBJECT} WHERE ${OF_OBJECT}`, object) : 0;
    if (first) db.run('UPDATE feed_events SET data = ? WHERE position = ?', data, first);
    db.run(`DELETE FROM ${BY_OBJECT} WHERE ${OF_OBJECT} AND position > @first`, { ...object, first });
    const insert = 'INSERT INTO feed_events (feed_id, owner, type, object_id, data) VALUES (?, ?, ?, ?, ?)';
    return db.insert(insert, this.feed.id, owner, key.type, key.id, data);
  }
}
