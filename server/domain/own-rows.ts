import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../base/app.ts';
import { everyWriteTo, type Writes, WriteWatch } from '../base/database/write-watch.ts';

const READER =
  '(SELECT coalesce(max(contestant_id), 0) FROM members WHERE (user_id, contest_id) = (new.user_id, new.contest_id))';

/** Each with the contestant whose rows it outdates, or else everybody's. */
const WRITES: Writes = [
  ['INSTEAD OF INSERT ON changed_histories', 'new.contestant_id'],
  ['AFTER UPDATE ON contestants', 'new.id'],
  ['AFTER DELETE ON contestants', 'old.id'],
  ['AFTER INSERT ON members', 'new.contestant_id'],
  ['AFTER DELETE ON members', 'old.contestant_id'],
  ['AFTER INSERT ON messages', 'new.contestant_id'],
  ['AFTER UPDATE ON messages'],
  ['AFTER DELETE ON messages'],
  ['AFTER INSERT ON messages_read', READER],
  ['AFTER UPDATE ON messages_read', READER],
  ['AFTER UPDATE OF username, name ON users'],
  ...everyWriteTo('problems', 'test_cases', 'test_case_versions'),
];
const ROOM = { total: 12 * 2 ** 20, most: 2 ** 19 };
const BYTES = { query: 200, column: 16 };

interface Kept {
  bytes: number;
  replies: { sql: string; key: string; rows: readonly object[] }[];
}

const cacheOf = perApp(({ db }) => {
  const kept = new LRUCache<number, Kept>({
    maxSize: ROOM.total,
    maxEntrySize: ROOM.most,
    sizeCalculation: ({ bytes }) => bytes,
  });
  const forget = (id: number | null): unknown => (id === null ? kept.size > 0 && kept.clear() : kept.delete(id));
  return { kept, watch: new WriteWatch(db, 'forget_own_rows', WRITES, forget) };
});

/** It stops counting once they are too many to keep. */
function bytesOf(rows: object[]): number {
  let bytes = BYTES.query;
  for (const row of rows) {
    if (bytes > ROOM.most) break;
    for (const cell of Object.values(row)) bytes += BYTES.column + (typeof cell === 'string' ? cell.length : 0);
  }
  return bytes;
}

/**
 * Like `db.all`, for a query of one contestant's history or messages, which is kept until they change. The rows are as
 * they are stored, so whoever reads them still masks them.
 */
export function ownRows<Row extends object>(
  app: App,
  sql: string,
  parameters: { contestantId: number } & Record<string, string | number | undefined>,
): readonly Row[] {
  const [{ kept, watch }, key] = [cacheOf(app), Object.values(parameters).join()];
  const { bytes = 0, replies = [] } = kept.get(parameters.contestantId) ?? {};
  const known = replies.find((reply) => reply.key === key && reply.sql === sql);
  if (known) return known.rows as readonly Row[];
  const rows = app.db.all<Row>(sql, parameters);
  // Those who are not entered yet share the id 0.
  if (parameters.contestantId && watch.mayKeep())
    kept.set(parameters.contestantId, { bytes: bytes + bytesOf(rows), replies: [...replies, { sql, key, rows }] });
  return rows;
}
