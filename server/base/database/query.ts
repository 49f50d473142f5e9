import type Sqlite from 'better-sqlite3';
import { withUnreadLimits } from './unread-limits.ts';

export interface Query {
  /** It gives each row as a list. */
  statement: Sqlite.Statement;
  rowOf(cells: unknown[]): object;
}

/** SQLite has neither type. A column is parsed as one if its name says so, as in `hidden AS "hidden [boolean]"`. */
const PARSERS = { boolean: Boolean, json: (cell: unknown): unknown => JSON.parse(cell as string) };
const TYPED_NAME = /^(\w+) \[(boolean|json)\]$/;

/** Rows are copies of one blank, which are quicker both to make and to read than the driver's own objects. */
export function prepareQuery(connection: Sqlite.Database, sql: string): Query {
  const statement = connection.prepare(withUnreadLimits(sql));
  const columns = (statement.reader ? statement.raw().columns() : []).map((column) => {
    const [, name = column.name, type] = TYPED_NAME.exec(column.name) ?? [];
    return { name, parse: type ? PARSERS[type as keyof typeof PARSERS] : null };
  });
  const blank: Record<string, unknown> = Object.fromEntries(columns.map(({ name }) => [name, null]));
  const rowOf = (cells: unknown[]): object => {
    const row = { ...blank };
    let index = 0;
    for (const { name, parse } of columns) {
      const cell = cells[index++];
      row[name] = parse && cell !== null ? parse(cell) : cell;
    }
    return row;
  };
  return { statement, rowOf };
}
