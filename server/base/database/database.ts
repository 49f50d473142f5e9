import type Sqlite from 'better-sqlite3';
import { getOrInsert } from '../../../common/maps.ts';
import { caseless, folded } from '../plain-text.ts';
import { currentCommitHook, withoutCommitHook } from './commit-hooks.ts';
import { LogSync, type OnDiskFault } from './log-sync.ts';
import { prepareQuery, type Query } from './query.ts';
import { openSqlite } from './sqlite.ts';

type Value = string | number | null;
export type Parameters = Value[] | [object];

interface Waiting {
  work: () => unknown;
  mayBeLost: boolean;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** SQLite with cached statements, and commits that are on disk when they return or resolve. */
export class Database {
  readonly connection: Sqlite.Database;
  private readonly queries = new Map<string, Query>();
  private readonly atomically: (work: () => unknown) => unknown;
  private readonly effects: { when: 'commit' | 'rollback'; effect: () => void }[] = [];
  private waiting: Waiting[] = [];
  private commitListener = (): void => {};
  private readonly log: LogSync;

  constructor(path: string, onDiskFault: OnDiskFault = (error, message) => console.error(`${message}: ${error}`)) {
    this.connection = openSqlite(path);
    this.connection.pragma('journal_mode = WAL');
    this.connection.pragma('synchronous = FULL');
    // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    this.connection.pragma('fullfsync = ON');
    this.connection.pragma('foreign_keys = ON');
    // Every upload rewrites the same few pages, which a later checkpoint copies only once. A larger one is a pause.
    this.connection.pragma('wal_autocheckpoint = 2000');
    // Otherwise the savepoints of each shared commit make, fill and remove a file.
    this.connection.pragma('temp_store = MEMORY');
    // SQLite's own lower() knows only ASCII.
    this.connection.function('folded', { deterministic: true }, (text) => folded(String(text)));
    this.connection.function('caseless', { deterministic: true }, (name) =>
      name === null ? null : caseless(String(name)),
    );
    this.log = new LogSync(this.connection, onDiskFault);
    this.atomically = this.connection.transaction((work: () => unknown) => work()).immediate;
  }

  /** False from a failed sync until the log is known to be on disk again. */
  get takesWrites(): boolean {
    return this.log.isSound;
  }

  get<Row>(sql: string, ...parameters: Parameters): Row | undefined {
    const { statement, rowOf } = this.prepare(sql);
    const cells = this.execute(statement, 'get', parameters) as unknown[] | undefined;
    return cells && (rowOf(cells) as Row);
  }

  all<Row>(sql: string, ...parameters: Parameters): Row[] {
    const { statement, rowOf } = this.prepare(sql);
    return (this.execute(statement, 'all', parameters) as unknown[][]).map(rowOf) as Row[];
  }

  /** The first column of every row. */
  column<Cell extends Value>(sql: string, ...parameters: Parameters): Cell[] {
    return (this.execute(this.prepare(sql).statement, 'all', parameters) as Cell[][]).map(([first]) => first as Cell);
  }

  /** The first column of the only row, for counts and sums. */
  number(sql: string, ...parameters: Parameters): number {
    return this.column<number>(sql, ...parameters)[0] ?? 0;
  }

  exists(sql: string, ...parameters: Parameters): boolean {
    return this.get(sql, ...parameters) !== undefined;
  }

  /** Stops at the first row that passes. `test` may read the database, but not write to it. */
  some<Row>(sql: string, parameters: Parameters, test: (row: Row) => boolean): boolean {
    const { statement, rowOf } = this.prepare(sql);
    for (const cells of statement.iterate(...parameters)) if (test(rowOf(cells as unknown[]) as Row)) return true;
    return false;
  }

  /** Returns how many rows changed. */
  run(sql: string, ...parameters: Parameters): number {
    return (this.execute(this.prepare(sql).statement, 'run', parameters) as Sqlite.RunResult).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...parameters: Parameters): number {
    return Number((this.execute(this.prepare(sql).statement, 'run', parameters) as Sqlite.RunResult).lastInsertRowid);
  }

  /** Inside another transaction, this is a savepoint. */
  transaction<Result>(work: () => Result): Result {
    const result = this.withEffectsHeld(this.connection.inTransaction ? work : this.withHook(work));
    if (!this.connection.inTransaction) this.runEffects('commit');
    return result;
  }

  /** Does the work and takes it all back, to see what would come of it. */
  dryRun<Result>(work: () => Result): Result {
    const earlierEffects = this.effects.length;
    this.connection.exec('SAVEPOINT dry_run');
    try {
      return work();
    } finally {
      this.runEffects('rollback', earlierEffects);
      // On a full disk SQLite has rolled back by itself.
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK TO dry_run; RELEASE dry_run');
    }
  }

  private withEffectsHeld<Result>(work: () => Result): Result {
    const earlierEffects = this.effects.length;
    try {
      const commit = (): Result => this.atomically(work) as Result;
      return this.connection.inTransaction ? commit() : this.committing(commit);
    } catch (error) {
      this.runEffects('rollback', earlierEffects);
      throw error;
    }
  }

  private committing<Result>(commit: () => Result): Result {
    try {
      return this.log.guard(commit);
    } finally {
      // A commit whose sync has failed is still seen by every reader.
      withoutCommitHook(this.commitListener);
    }
  }

  /** Calls `listener` after each transaction, before anything else can read. There is one: the change log. */
  onCommit(listener: () => void): void {
    this.commitListener = listener;
  }

  private runEffects(outcome: 'commit' | 'rollback', from = 0): void {
    for (const { when, effect } of this.effects.splice(from)) if (when === outcome) withoutCommitHook(effect);
  }

  /** Runs `effect` once the open transaction has committed, and never if it rolls back. */
  afterCommit(effect: () => void): void {
    if (this.connection.inTransaction) this.effects.push({ when: 'commit', effect });
    else effect();
  }

  /** Runs `effect` if the open transaction, or the savepoint within it, rolls back. */
  afterRollback(effect: () => void): void {
    if (this.connection.inTransaction) this.effects.push({ when: 'rollback', effect });
  }

  /**
   * A transaction that shares its commit with others that arrive at the same time, and waits for the disk on another
   * thread. One that `mayBeLost` in a power cut, as it would then be done again, does not wait.
   */
  sharedTransaction<Result>(work: () => Result, { mayBeLost = false } = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ work: mayBeLost ? work : this.withHook(work), mayBeLost, resolve, reject }) > 1) return;
      // The commit's sync must wait for the current one anyway, and meanwhile more transactions may join it.
      void this.log.ended.then(() => setImmediate(() => this.commitWaiting()));
    });
  }

  /** Writes the file anew. The copy goes to disk, as it would not on the usual connection. */
  vacuum(): void {
    const connection = openSqlite(this.connection.name);
    try {
      this.log.guard(() => connection.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; VACUUM'));
    } finally {
      connection.close();
    }
  }

  /** Empties the write-ahead log. Returns false, without waiting, if another connection is reading. */
  emptyLog(): boolean {
    const timeout = this.connection.pragma('busy_timeout', { simple: true });
    this.connection.pragma('busy_timeout = 0');
    try {
      return this.log.guard(() => this.connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) === 0;
    } finally {
      this.connection.pragma(`busy_timeout = ${timeout}`);
    }
  }

  close(): void {
    this.commitWaiting();
    this.log.close();
    this.connection.close();
  }

  private commitWaiting(): void {
    const batch = this.waiting.splice(0);
    if (batch.length === 0) return;
    try {
      const settlements = this.transactionWithoutSync(() => batch.map((waiting) => this.attempt(waiting)));
      const onDisk = batch.every(({ mayBeLost }) => mayBeLost) ? null : this.log.sync();
      for (const [index, { mayBeLost, reject }] of batch.entries())
        (mayBeLost || !onDisk ? Promise.resolve() : onDisk).then(settlements[index], reject);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  /** Commits without waiting for the disk. Its effects may commit again, so they run once syncing is back on. */
  transactionWithoutSync<Result>(work: () => Result): Result {
    this.connection.exec('PRAGMA synchronous = NORMAL');
    let result: Result;
    try {
      result = this.withEffectsHeld(work);
    } finally {
      this.connection.exec('PRAGMA synchronous = FULL');
    }
    this.runEffects('commit');
    return result;
  }

  private attempt({ work, resolve, reject }: Waiting): () => void {
    try {
      const result = this.transaction(work);
      return () => resolve(result as never);
    } catch (error) {
      // On a full disk SQLite rolls back the whole batch, not just this savepoint.
      if (!this.connection.inTransaction) throw error;
      return () => reject(error);
    }
  }

  /** The work, followed by its caller's commit hook if it has changed a row. */
  private withHook<Result>(work: () => Result): () => Result {
    const hook = currentCommitHook();
    if (!hook) return work;
    return () => {
      const changesBefore = this.number('SELECT total_changes()');
      const result = work();
      if (this.number('SELECT total_changes()') > changesBefore) hook();
      return result;
    };
  }

  /** Outside a transaction, a statement that writes is a commit of its own, which any commit hook must share. */
  private execute(statement: Sqlite.Statement, method: 'get' | 'all' | 'run', parameters: Parameters): unknown {
    const run = (): unknown => statement[method](...parameters);
    if (statement.readonly || this.connection.inTransaction) return run();
    return currentCommitHook() ? this.transaction(run) : this.committing(run);
  }

  private prepare(sql: string): Query {
    return getOrInsert(this.queries, sql, () => prepareQuery(this.connection, sql));
  }
}
