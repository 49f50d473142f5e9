// Reading what a live feed has stored.

import type { App } from '../../base/app.ts';
import { invalid, notFound } from '../../base/refusal.ts';
import type { Epoch } from './feed-epochs.ts';

const READ_AT_ONCE = 300;

interface Stored {
  position: number;
  type: string;
  id: string | null;
  data: string;
}

/** Where a follower left off. With no token, that is the start. */
export function positionOf(app: App, feed: Epoch, token: string): number {
  if (!token) return 0;
  const [, epoch, position] = /^(\w+)-(\d+)$/.exec(token) ?? [];
  // The token's own event may have been replaced since.
  if (epoch === feed.epoch && Number(position) <= lastPositionIn(app, feed)) return Number(position);
  throw invalid('This token is unknown, or is from before the feed started again. Read the feed from its start.');
}

export const lastPositionIn = ({ db }: App, feed: Epoch): number =>
  db.number('SELECT max(position) FROM feed_events INDEXED BY feed_events_in_order WHERE feed_id = ?', feed.id);

/** The next few events, as lines, and whether those are the last for now. */
export function linesAfter(
  { db }: App,
  feed: Epoch,
  after: number,
): { text: string; position: number; isLast: boolean } {
  const sql = `SELECT position, type, object_id AS id, data FROM feed_events INDEXED BY feed_events_in_order
    WHERE feed_id = ? AND position > ? ORDER BY position LIMIT ${READ_AT_ONCE}`;
  const events = db.all<Stored>(sql, feed.id, after);
  const lineOf = ({ position, type, id, data }: Stored): string =>
    `{"type":"${type}","id":${JSON.stringify(id)},"data":${data},"token":"${feed.epoch}-${position}"}\n`;
  return {
    text: events.map(lineOf).join(''),
    position: events.at(-1)?.position ?? after,
    isLast: events.length < READ_AT_ONCE,
  };
}

/** One stored object, as JSON. */
export function objectIn({ db }: App, feed: Epoch, type: string, id: string | null): string {
  const sql = `SELECT data FROM feed_events INDEXED BY feed_events_by_object WHERE feed_id = ? AND type = ? AND object_id IS ?
    AND data <> 'null' LIMIT 1`;
  return db.column<string>(sql, feed.id, type, id)[0] ?? notFound('object');
}

/** All of one type as a JSON array, piece by piece. */
export function* collectionIn({ db }: App, feed: Epoch, type: string): Iterable<string> {
  const sql = `SELECT object_id AS id, data FROM feed_events INDEXED BY feed_events_by_object
    WHERE feed_id = ? AND type = ? AND object_id > ? AND data <> 'null' GROUP BY object_id ORDER BY object_id LIMIT ${READ_AT_ONCE}`;
  yield '[';
  for (let after = ''; ; ) {
    const objects = db.all<{ id: string; data: string }>(sql, feed.id, type, after);
    if (objects.length === 0) break;
    yield (after && ',') + objects.map(({ data }) => data).join(',');
    after = objects.at(-1)?.id as string;
  }
  yield ']';
}
