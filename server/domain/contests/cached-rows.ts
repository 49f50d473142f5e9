import { type App, perApp } from '../../base/app.ts';

/** What only admins change, and nearly every request reads. No other process writes to it. */
const SETTLED_TABLES = ['contests', 'contest_problems', 'problems', 'revisions', 'requirements'];
const CHANGES = [
  ...SETTLED_TABLES.flatMap((table) => ['INSERT', 'UPDATE', 'DELETE'].map((change) => `${change} ON ${table}`)),
  'UPDATE OF extra_time ON contestants',
  'DELETE ON contestants',
];
const MOST_KEPT = 2000;
const LONGEST_KEY = 200;

/** By query, then by its parameters. Triggers empty it, so no writer can forget to. */
const keptOf = perApp(({ db }) => {
  const kept = new Map<string, Map<string, readonly object[]>>();
  db.connection.function('forget_settled_rows', () => kept.clear());
  for (const [index, change] of CHANGES.entries())
    db.connection.exec(`CREATE TEMP TRIGGER unsettle_${index} AFTER ${change} BEGIN SELECT forget_settled_rows(); END`);
  return kept;
});

/** Like `db.all`, but from memory. The query may read only the settled tables and contestants' extra time. */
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
  const replies = kept.get(sql) ?? new Map<string, readonly object[]>();
  let rows = replies.get(key);
  if (!rows) {
    if (replies.size >= MOST_KEPT) replies.clear();
    rows = db.all<Row>(sql, ...parameters).map((row) => Object.freeze(row));
    kept.set(sql, replies.set(key, rows));
  }
  return rows as readonly Row[];
}
