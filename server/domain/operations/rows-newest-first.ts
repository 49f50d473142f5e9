import type { App } from '../../base/app.ts';

const ROWS_AT_ONCE = 200;

/** A query's rows by falling `id`. They are read a few at a time, so the reader may write or wait between them. */
export function* rowsNewestFirst<Row extends { id: number }>({ db }: App, query: string, named = {}): Iterable<Row> {
  const sql = `SELECT * FROM (${query}) WHERE id < @before ORDER BY id DESC LIMIT ${ROWS_AT_ONCE}`;
  for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined; ) {
    const rows: Row[] = db.all<Row>(sql, { ...named, before });
    yield* rows;
    before = rows.at(-1)?.id;
  }
}
