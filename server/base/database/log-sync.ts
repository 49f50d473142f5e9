import { closeSync, fdatasync, fdatasyncSync, openSync } from 'node:fs';
import { promisify } from 'node:util';

const syncData = promisify(fdatasync);

/**
 * Does for SQLite's write-ahead log, off the main thread, the one thing that `synchronous = FULL` adds to `NORMAL`.
 * SQLite holds no lock on that file, so to open and close it here is safe.
 */
export class LogSync {
  private file: number | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private next: Promise<void> | null = null;
  private isClosed = false;

  constructor(private readonly path: string) {}

  /** Resolves once all that is committed so far is on disk. Those who ask during one sync share the next. */
  sync(): Promise<void> {
    this.file ??= openSync(this.path, 'r+');
    const { file } = this;
    this.next ??= this.last.then(() => {
      this.next = null;
      return this.isClosed ? undefined : syncData(file);
    });
    this.last = this.next.catch(() => {});
    return this.next;
  }

  /** Resolves once the syncs asked for so far have ended, however they did. */
  get ended(): Promise<unknown> {
    return this.last;
  }

  close(): void {
    const { file } = this;
    if (file === undefined || this.isClosed) return;
    fdatasyncSync(file);
    this.isClosed = true;
    void this.last.then(() => closeSync(file));
  }
}
