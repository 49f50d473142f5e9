// The change log: the one way in which caches, standings, live pages and waiting requests learn that something changed.

import { type App, perApp } from '../base/app.ts';
import { type ChangeKind, installChangeTriggers } from './change-triggers.ts';

/** An open page that has missed more than this many just refreshes. */
const KEPT_ENTRIES = 20_000;
const TIDY_EVERY_MS = 1000;

/** An id that its kind does not have is 0. */
export interface Change {
  seq: number;
  kind: ChangeKind;
  contestId: number;
  contestantId: number;
  subjectId: number;
  /** Open pages are not to be told. */
  isQuiet: boolean;
}

type Follower = (changes: Change[]) => void;

const AFTER = `SELECT seq, kind, coalesce(contest_id, 0) AS contestId, coalesce(contestant_id, 0) AS contestantId,
  coalesce(subject_id, 0) AS subjectId, quiet AS "isQuiet [boolean]" FROM changes WHERE seq > ?`;

class ChangeLog {
  readonly caches = new Set<Follower>();
  readonly others = new Set<Follower>();
  /** The last entry that the followers have been given. */
  seq: number;
  /** When the log came to stand at each of its recent entries, oldest first. */
  marks: { at: number; seq: number }[];

  constructor(private readonly app: App) {
    this.seq = app.db.number('SELECT max(seq) FROM changes');
    this.marks = [{ at: app.clock(), seq: this.seq }];
    app.db.onCommit(() => this.read());
  }

  read(): void {
    const changes = this.app.db.all<Change>(`${AFTER} ORDER BY seq`, this.seq);
    if (changes.length === 0) return;
    this.seq = changes.at(-1)?.seq ?? this.seq;
    this.marks.push({ at: this.app.clock(), seq: this.seq });
    for (const follower of [...this.caches, ...this.others]) {
      try {
        follower(changes);
      } catch (error) {
        this.app.log.error({ err: error }, 'A follower of the change log failed');
      }
    }
  }
}

const logOf = perApp((app) => new ChangeLog(app));

/** Calls `forget` with the entries of each commit, before any other code runs. It must neither read nor write. */
export function invalidateOnChanges(app: App, forget: Follower): void {
  logOf(app).caches.add(forget);
}

/** Calls `follower` with the entries of each commit, once the caches have seen them. The returned function ends that. */
export function followChanges(app: App, follower: Follower): () => void {
  const { others } = logOf(app);
  others.add(follower);
  return () => others.delete(follower);
}

/** Resolves at the next change of this kind, or after `ms`. */
export function nextChange(app: App, kind: ChangeKind, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      stopFollowing();
      resolve();
    };
    const timer = setTimeout(finish, ms).unref();
    const stopFollowing = followChanges(app, (changes) => changes.some((one) => one.kind === kind) && finish());
  });
}

/** Whether the open transaction has changed a contest, which the caches learn only at its commit. */
export const hasUncommittedContestChange = (app: App): boolean =>
  app.db.connection.inTransaction &&
  app.db.exists("SELECT 1 FROM changes INDEXED BY contest_changes WHERE kind = 'contest' AND seq > ?", logOf(app).seq);

/**
 * What has changed in a contest from an instant on, for everybody or for one contestant. Null if the log does not reach
 * back so far. Pages go by time, since an entry's number would tell how many hidden results have changed.
 */
export function changesSince(app: App, at: number, contestId: number, contestantId: number): Change[] | null {
  const mark = logOf(app).marks.findLast((one) => one.at < at);
  const sql = `${AFTER} AND (kind = 'erasure' OR (contest_id = ? AND (kind = 'contest' OR contestant_id = ?)))`;
  return mark ? app.db.all<Change>(sql, mark.seq, contestId, contestantId) : null;
}

/** Runs the server's change log: reads other processes' writes, and prunes. Returns a function that stops it. */
export function startChangeLog(app: App): () => void {
  const { db } = app;
  installChangeTriggers(db);
  const log = logOf(app);
  const timer = setInterval(() => {
    log.read();
    if (db.number('SELECT min(seq) FROM changes') >= log.seq - 1.1 * KEPT_ENTRIES) return;
    const lastToGo = log.seq - KEPT_ENTRIES;
    log.marks = log.marks.filter(({ seq }) => seq >= lastToGo);
    db.sharedTransaction(() => db.run('DELETE FROM changes WHERE seq <= ?', lastToGo), { mayBeLost: true }).catch(
      (error: unknown) => app.log.warn({ err: error }, 'The change log could not be pruned'),
    );
  }, TIDY_EVERY_MS).unref();
  return () => clearInterval(timer);
}
