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
}

type Follower = (changes: Change[]) => void;

const AFTER = `SELECT seq, kind, coalesce(contest_id, 0) AS contestId, coalesce(contestant_id, 0) AS contestantId,
  coalesce(subject_id, 0) AS subjectId FROM changes WHERE seq > ? ORDER BY seq`;

class ChangeLog {
  readonly caches = new Set<Follower>();
  readonly others = new Set<Follower>();
  /** The last entry that the followers have been given. */
  seq: number;
  seqForPages: number;

  constructor(private readonly app: App) {
    this.seq = app.db.number('SELECT max(seq) FROM changes');
    this.seqForPages = this.seq;
    app.db.onCommit(() => this.read());
  }

  read(): void {
    const changes = this.app.db.all<Change>(AFTER, this.seq);
    if (changes.length === 0) return;
    this.seq = changes.at(-1)?.seq ?? this.seq;
    this.seqForPages = changes.findLast(({ kind }) => kind !== 'verdict')?.seq ?? this.seqForPages;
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

/** Where in the log a page that is drawn now stands. It leaves out the latest verdicts, as their number may be a secret. */
export const seqForPages = (app: App): number => logOf(app).seqForPages;

/** What has changed in a contest, for everybody or for one contestant. Null if the log does not reach back to `seq`. */
export function changesSince(app: App, seq: number, contestId: number, contestantId: number): Change[] | null {
  if (seq > logOf(app).seq || seq < logOf(app).seq - KEPT_ENTRIES) return null;
  const sql = `SELECT * FROM (${AFTER}) WHERE contestId = ? AND contestantId IN (0, ?)`;
  return app.db.all<Change>(sql, seq, contestId, contestantId);
}

/** Runs the server's change log: reads other processes' writes, and prunes. Returns a function that stops it. */
export function startChangeLog(app: App): () => void {
  const { db } = app;
  installChangeTriggers(db);
  const log = logOf(app);
  const prune = (): number => db.run('DELETE FROM changes WHERE seq <= ?', log.seq - KEPT_ENTRIES);
  const timer = setInterval(() => {
    log.read();
    if (db.number('SELECT min(seq) FROM changes') >= log.seq - 1.1 * KEPT_ENTRIES) return;
    db.sharedTransaction(prune, { mayBeLost: true }).catch((error: unknown) =>
      app.log.warn({ err: error }, 'The change log could not be pruned'),
    );
  }, TIDY_EVERY_MS).unref();
  return () => clearInterval(timer);
}
