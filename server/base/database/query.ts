import type Sqlite from 'better-sqlite3';
import { withUnreadLimits } from './unread-limits.ts';

export interface Query {
  /** The statement gives each row as a list. */
  statement: Sqlite.Statement;
  rowOf(cells: unknown[]): object;
}

/** Rows are copies of one blank, which are quicker both to make and to read than the driver's own objects. */
export function prepareQuery(connection: Sqlite.Database, sql: string): Query {
  const statement = connection.prepare(withUnreadLimits(sql));
  const names = statement.reader
    ? statement
        .raw()
        .columns()
        .map(({ name }) => name)
    : [];
  const blank: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, null]));
  const rowOf = (cells: unknown[]): object => {
    const row = { ...blank };
    for (let column = 0; column < names.length; column++) row[names[column] as string] = cells[column];
    return row;
  };
  return { statement, rowOf };
}
