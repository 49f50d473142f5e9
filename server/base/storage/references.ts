import type Sqlite from 'better-sqlite3';
import { databasePath } from '../database/migrate.ts';
import { openSqlite } from '../database/sqlite.ts';

/** Programs and a statement's files are named inside JSON. */
const JSON_COLUMNS = [
  ['revisions', 'rules'],
  ['drafts', 'rules'],
  ['test_case_versions', 'recipe'],
  ['problems', 'statement'],
];

/** A connection of its own, which sees one moment of the data and does not hold up the server's. */
export function openToRead(dataFolder: string): Sqlite.Database {
  return openSqlite(databasePath(dataFolder), { readonly: true, fileMustExist: true });
}

/** Every blob that the database names, some more than once. A column counts by its name, so a new one cannot be forgotten. */
export function* referencedBlobs(db: Sqlite.Database, { butSmallOutputs = false } = {}): Iterable<string> {
  const columns = db
    .prepare(
      "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name GLOB '*_hash'",
    )
    .raw()
    .all() as string[][];
  // The answers table outlives inputs that were discarded, and needs only the answer.
  const needed = columns.filter(([table, column]) => table !== 'answers' || column !== 'input_hash');
  const isHash = "atom NOT GLOB '*[^0-9a-f]*' AND length(atom) = 64 AND path <> '$' AND typeof(key) = 'text'";
  const queries = [
    ...needed.map(
      ([table, column]) => `SELECT ${column} FROM ${table} WHERE ${column} <> ''
        ${butSmallOutputs && column === 'output_hash' ? 'AND output_hash NOT IN (SELECT hash FROM small_outputs)' : ''}`,
    ),
    ...JSON_COLUMNS.map(([table, column]) => `SELECT atom FROM ${table}, json_tree(${column}) WHERE ${isHash}`),
  ];
  yield* db.prepare(queries.join(' UNION ALL ')).pluck().iterate() as Iterable<string>;
}
