import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { App } from '../../base/app.ts';
import { withCommitHook } from '../../base/database/commit-hooks.ts';
import { inSlices } from '../../base/in-slices.ts';
import { folded } from '../../base/plain-text.ts';
import type { User } from '../accounts/users.ts';
import { accountsNamedIn, type EntryText, readText, storeText } from './audit-text.ts';
import { rowsNewestFirst } from './rows-newest-first.ts';

export interface AuditEntry {
  at: number;
  username: string;
  /** What was done, and on further lines what changed. Entries of format 1 have `action` and `details` instead. */
  words: string;
  /** The request's method and path. */
  action: string;
  details: string;
}

type StoredEntry = AuditEntry & { id: number; actorId: number };

const ENTRIES = `SELECT a.id, at, user_id AS actorId, username, action, details,
  iif(words = '', action || char(10) || details, words) AS words FROM audit_log a CROSS JOIN users u ON u.id = user_id`;

/** The audit entry of an action that is under way. `describe` words it from what has been done so far. */
export class PendingEntry {
  private readonly requestId = randomUUID();
  private recorded: EntryText | null = null;

  constructor(
    private readonly app: App,
    private readonly actor: User,
    private readonly describe: () => EntryText,
  ) {}

  /** Asked of the database, since a transaction that wrote the entry may have been rolled back. */
  get isRecorded(): boolean {
    return this.id > 0;
  }

  /** Runs the action, and writes the entry in the first transaction by which the action changes anything. */
  during(action: () => void | Promise<void>): Promise<void> {
    return withCommitHook(() => void (this.isRecorded || this.record(this.describe())), action);
  }

  /** Brings the entry's words up to date, or writes the entry of an action that changed nothing. */
  complete(): void {
    const { app, actor } = this;
    try {
      const text = this.describe();
      if (!isDeepStrictEqual(text, this.recorded)) app.db.transaction(() => this.record(text));
    } catch (error) {
      // Any change has its entry already, and must not be answered as if it had failed.
      app.log.error({ err: error, username: actor.username }, 'An audit entry could not be completed');
    }
  }

  private get id(): number {
    return this.app.db.number('SELECT id FROM audit_log WHERE request_id = ?', this.requestId);
  }

  private record(text: EntryText): void {
    const { app, actor, requestId } = this;
    const sql = "INSERT INTO audit_log (at, user_id, request_id, action, details) VALUES (?, ?, ?, '', '')";
    storeText(app, this.id || app.db.insert(sql, app.clock(), actor.id, requestId), text);
    this.recorded = text;
  }
}

function inWords(app: App, { id, at, username, words, action, details }: StoredEntry): AuditEntry {
  const read = (stored: string): string => readText(app, id, stored);
  return { at, username, words: read(words), action: read(action), details: read(details) };
}

/** An entry's words, with the username and the name of each account that it concerns. */
function searchText(app: App, { id, actorId, words }: StoredEntry): string {
  const sql = `SELECT username || ' ' || name FROM users
    WHERE id IN (SELECT value FROM json_each(?) UNION ALL SELECT owner_id FROM audit_quotes WHERE entry_id = ?)`;
  const names = app.db.column<string>(sql, JSON.stringify([actorId, ...accountsNamedIn(words)]), id);
  return folded([readText(app, id, words), ...names].join(' '));
}

/** Newest first. An entry must hold every word of `search`. */
export async function auditLog(app: App, search: string, limit: number, offset: number): Promise<AuditEntry[]> {
  const wanted = folded(search).match(/\S+/g);
  if (!wanted) {
    const page = app.db.all<StoredEntry>(`${ENTRIES} ORDER BY a.id DESC LIMIT ? OFFSET ?`, limit, offset);
    return page.map((entry) => inWords(app, entry));
  }
  const found: StoredEntry[] = [];
  function* untilEnough(): Iterable<StoredEntry> {
    for (const entry of rowsNewestFirst<StoredEntry>(app, ENTRIES)) {
      if (found.length >= offset + limit) return;
      yield entry;
    }
  }
  await inSlices(untilEnough(), (entry) => {
    const text = searchText(app, entry);
    if (wanted.every((word) => text.includes(word))) found.push(entry);
  });
  return found.slice(offset).map((entry) => inWords(app, entry));
}
