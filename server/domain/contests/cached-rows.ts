import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../../base/app.ts';

/** What only admins change, and nearly every request reads. No other process writes to it. */
const CACHED_TABLES = ['contests', 'contest_problems', 'problems', 'requirements', 'attempt_rules'];
const CHANGES = [
  ...CACHED_TABLES.flatMap((table) => ['INSERT', 'UPDATE', 'DELETE'].map((change) => `${change} ON ${table}`)),
  'UPDATE OF extra_time, extensions ON contestants',
  "UPDATE OF started_at ON contestants WHEN new.extra_time > 0 OR new.extensions <> '{}'",
  "DELETE ON contestants WHEN old.extra_time > 0 OR old.extensions <> '{}'",
];
const MOST_KEPT = 2000;
const LONGEST_KEY = 200;

/** By query, then by its parameters. Triggers empty it, so no writer can forget to. */
const keptOf = perApp(({ db }) => {
  const kept = new Map<string, LRUCache<string, readonly object[]>>();
  db.connection.function('forget_cached_rows', () => kept.clear());
  for (const [index, change] of CHANGES.entries())
    db.connection.exec(`CREATE TEMP TRIGGER uncache_${index} AFTER ${change} BEGIN SELECT forget_cached_rows(); END`);
  return kept;
});

/** Like `db.all`, but from memory. The query may read only those tables and the times of contestants with extra time or extensions. */
export function cachedRows<Row extends object>(
  app: App,
  sql: string,
  ...parameters: (string | number)[]
): readonly Row[] {
  const { db } = app;
  const key = JSON.stringify(parameters);
  // A transaction may yet roll back what is read in it.
  if (db.connection.inTransaction || key.length > LONGEST_KEY) return db.all<Row>(sql, ...parameters);
  const kept = keptOf(app);
  const replies =
    kept.get(sql) ?? new LRUCache<string, readonly object[]>({ maxSize: MOST_KEPT, sizeCalculation: () => 1 });
  let rows = replies.get(key);
  if (!rows) {
    rows = db.all<Row>(sql, ...parameters).map((row) => Object.freeze(row));
    kept.set(sql, replies.set(key, rows));
  }
  return rows as readonly Row[];
}
