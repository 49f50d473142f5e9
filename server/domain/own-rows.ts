import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../base/app.ts';
import { invalidateOnChanges } from './changes.ts';

const ROOM = { total: 12 * 2 ** 20, most: 2 ** 19 };
const BYTES = { query: 200, column: 16 };

interface CachedHistory {
  bytes: number;
  replies: { sql: string; key: string; rows: readonly object[] }[];
}

const cacheOf = perApp((app) => {
  const cache = new LRUCache<number, CachedHistory>({
    maxSize: ROOM.total,
    maxEntrySize: ROOM.most,
    sizeCalculation: ({ bytes }) => bytes,
  });
  invalidateOnChanges(app, (changes) => {
    if (changes.some(({ kind, isQuiet }) => (kind === 'contest' && !isQuiet) || kind === 'erasure')) cache.clear();
    for (const { contestantId } of changes) cache.delete(contestantId);
  });
  return cache;
});

/** Estimates the rows' size in memory. Stops counting once they are too large to cache. */
function bytesOf(rows: object[]): number {
  let bytes = BYTES.query;
  for (const row of rows) {
    if (bytes > ROOM.most) break;
    for (const cell of Object.values(row)) bytes += BYTES.column + (typeof cell === 'string' ? cell.length : 0);
  }
  return bytes;
}

/**
 * Like `db.all`, for a query of one contestant's history, which is cached until it changes. The rows are as
 * they are stored, so whoever reads them still masks them.
 */
export function ownRows<Row extends object>(
  app: App,
  sql: string,
  parameters: { contestantId: number } & Record<string, string | number | undefined>,
): readonly Row[] {
  const { contestantId } = parameters;
  // Users who are not entered yet share the id 0, and the cache learns of a transaction's writes only at its commit.
  if (!contestantId || app.db.connection.inTransaction) return app.db.all<Row>(sql, parameters);
  const cache = cacheOf(app);
  const key = Object.values(parameters).join();
  const { bytes = 0, replies = [] } = cache.get(contestantId) ?? {};
  const cached = replies.find((reply) => reply.key === key && reply.sql === sql);
  if (cached) return cached.rows as readonly Row[];
  const rows = app.db.all<Row>(sql, parameters);
  cache.set(contestantId, { bytes: bytes + bytesOf(rows), replies: [...replies, { sql, key, rows }] });
  return rows;
}
