import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../../base/app.ts';
import { everyWriteTo, type Writes, WriteWatch } from '../../base/database/write-watch.ts';

/** What only admins change, and nearly every request reads. No other process writes to it. */
const WRITES: Writes = [
  ...everyWriteTo('contests', 'contest_problems', 'problems', 'requirements', 'attempt_rules'),
  ['AFTER UPDATE OF extra_time, extensions ON contestants'],
  ["AFTER UPDATE OF started_at ON contestants WHEN new.extra_time > 0 OR new.extensions <> '{}'"],
  ["AFTER DELETE ON contestants WHEN old.extra_time > 0 OR old.extensions <> '{}'"],
];
const MOST_KEPT = 2000;
const LONGEST_KEY = 200;

const cacheOf = perApp(({ db }) => {
  /** By query, then by its parameters. */
  const kept = new Map<string, LRUCache<string | number, readonly object[]>>();
  return { kept, watch: new WriteWatch(db, 'forget_cached_rows', WRITES, () => kept.clear()) };
});

/** Like `db.all`, but from memory. The query may read only those tables and the times of contestants with extra time or extensions. */
export function cachedRows<Row extends object>(
  app: App,
  sql: string,
  ...parameters: (string | number)[]
): readonly Row[] {
  const { kept, watch } = cacheOf(app);
  const key = parameters.length === 1 ? (parameters[0] as string | number) : JSON.stringify(parameters);
  const known = kept.get(sql)?.get(key);
  if (known) return known as readonly Row[];
  const rows = app.db.all<Row>(sql, ...parameters).map((row) => Object.freeze(row));
  if (`${key}`.length > LONGEST_KEY || !watch.mayKeep()) return rows;
  const replies = kept.get(sql) ?? new LRUCache({ maxSize: MOST_KEPT, sizeCalculation: () => 1 });
  kept.set(sql, replies.set(key, rows));
  return rows;
}
