import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../../base/app.ts';
import { hasUncommittedContestChange, invalidateOnChanges } from '../changes.ts';

const MAX_CACHED = 2000;
const MAX_KEY_LENGTH = 200;

/** Cached rows by query, and then by its parameters. */
const cacheOf = perApp((app) => {
  const cache = new Map<string, LRUCache<string | number, readonly object[]>>();
  invalidateOnChanges(app, (changes) => changes.some(({ kind }) => kind === 'contest') && cache.clear());
  return cache;
});

/** Like `db.all`, but from memory. The query may read only what the change log calls a change to a contest. */
export function cachedRows<Row extends object>(
  app: App,
  sql: string,
  ...parameters: (string | number)[]
): readonly Row[] {
  const read = (): Row[] => app.db.all<Row>(sql, ...parameters).map((row) => Object.freeze(row));
  const key = parameters.length === 1 ? (parameters[0] as string | number) : JSON.stringify(parameters);
  const cache = cacheOf(app);
  if (`${key}`.length > MAX_KEY_LENGTH || hasUncommittedContestChange(app)) return read();
  const cached = cache.get(sql)?.get(key);
  if (cached) return cached as readonly Row[];
  const rows = read();
  const replies = cache.get(sql) ?? new LRUCache({ maxSize: MAX_CACHED, sizeCalculation: () => 1 });
  cache.set(sql, replies.set(key, rows));
  return rows;
}
