import { closeSync, fdatasync, fdatasyncSync, openSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type Sqlite from 'better-sqlite3';
import { LogDamaged, rewriteLog } from './rewrite-log.ts';

const syncData = promisify(fdatasync);

const REPAIR_EVERY_MS = 500;
/** A commit whose sync has failed waits for this many repairs before its sender is told so. */
const REPAIRS_AWAITED = 6;

/** The disk has failed a sync. A write that `isCommitted` counts, and yet a power cut would lose it. */
export class SyncFailed extends Error {
  constructor(readonly isCommitted: boolean) {
    super("The disk has failed to sync the database's log.");
  }
}

export type OnDiskFault = (error: unknown, message: string) => void;

/**
 * Does for SQLite's write-ahead log, off the main thread, the one thing that `synchronous = FULL` adds to `NORMAL`.
 * SQLite holds no lock on that file, so to open and close it here is safe.
 *
 * A failed sync may leave a hole in the log, and a power cut would then lose every later commit too. So nothing more is
 * written or acknowledged until the log has been written anew.
 */
export class LogSync {
  private readonly path: string;
  private file: number | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private next: Promise<void> | null = null;
  private isSyncing = false;
  private isClosed = false;
  /** Set for as long as the log may have a hole. */
  private repairTimer: NodeJS.Timeout | null = null;

  constructor(
    private readonly connection: Sqlite.Database,
    private readonly onFault: OnDiskFault,
  ) {
    this.path = `${connection.name}-wal`;
    // A process that was killed may have left a hole, which the system's cache hides.
    if (statSync(this.path, { throwIfNoEntry: false })?.size) this.repair();
  }

  get isSound(): boolean {
    return this.repairTimer === null;
  }

  /** Every commit goes through here, since SQLite's own sync may fail too. SQLite then rolls that commit back. */
  guard<Result>(commit: () => Result): Result {
    if (!this.isSound) throw new SyncFailed(false);
    try {
      return commit();
    } catch (error) {
      if ((error as { code?: string }).code !== 'SQLITE_IOERR_FSYNC') throw error;
      this.noteFailure(error);
      throw new SyncFailed(false);
    }
  }

  /** Resolves once all that is committed so far is on disk. Callers during one sync share the next. */
  sync(): Promise<void> {
    this.next ??= this.last.then(() => {
      this.next = null;
      return this.isClosed ? undefined : this.syncOrRepair();
    });
    this.last = this.next;
    return this.next.then(() => {
      if (!this.isSound) throw new SyncFailed(true);
    });
  }

  /** Resolves once the syncs asked for so far have ended, however they did. */
  get ended(): Promise<unknown> {
    return this.last;
  }

  close(): void {
    if (this.isClosed) return;
    const { file } = this;
    try {
      if (file !== undefined) fdatasyncSync(file);
    } catch (error) {
      this.noteFailure(error);
    }
    // A sync that is under way may have been the one to hear of a failure, and cannot repair a closed database.
    if (this.isSyncing || !this.isSound) this.repair();
    this.isClosed = true;
    clearInterval(this.repairTimer ?? undefined);
    if (file !== undefined) void this.last.then(() => closeSync(file));
  }

  private async syncOrRepair(): Promise<void> {
    this.isSyncing = true;
    try {
      this.file ??= openSync(this.path, 'r+');
      await syncData(this.file);
    } catch (error) {
      if (!this.isClosed) this.noteFailure(error);
    }
    this.isSyncing = false;
    for (let waits = 0; waits < REPAIRS_AWAITED && !this.isSound; waits++) await sleep(REPAIR_EVERY_MS);
  }

  private noteFailure(error: unknown): void {
    this.onFault(error, "The disk failed to sync the database's log, which is now written again. Check the disk");
    this.repair();
  }

  private repair(): void {
    try {
      rewriteLog(this.connection);
      clearInterval(this.repairTimer ?? undefined);
      this.repairTimer = null;
    } catch (error) {
      if (error instanceof LogDamaged) {
        this.onFault(error, 'Stopping at once. The next start recovers all that was acknowledged');
        // An orderly stop would copy the damaged log into the database.
        process.kill(process.pid, 'SIGKILL');
      }
      if (this.isSound) this.onFault(error, 'Nothing can be saved until the disk works again');
      this.repairTimer ??= setInterval(() => this.repair(), REPAIR_EVERY_MS).unref();
    }
  }
}
