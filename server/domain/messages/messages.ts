import type { App } from '../../base/app.ts';
import { publish } from '../events.ts';

export interface Message {
  id: number;
  text: string;
  sentAt: number;
  toAll: 0 | 1;
  /** What it answers. */
  question: string | null;
}

/** One account, one contestant's members, or else everybody in the contest. */
export interface Recipient {
  contestId: number;
  userId?: number;
  contestantId?: number;
}

/** An account, with the contestant that it is a member of. */
export type Reader = Required<Recipient>;

export function sendMessage(app: App, to: Recipient, text: string, questionId: number | null = null): void {
  const { contestId, userId = null, contestantId = null } = to;
  const sql = `INSERT INTO messages (contest_id, user_id, contestant_id, question_id, text, sent_at)
    VALUES (?, ?, ?, ?, ?, ?)`;
  app.db.run(sql, contestId, userId, contestantId, questionId, text, app.clock());
  publish(app, 'message', { ...to, text });
}

const FOR_READER = [
  'user_id IS NULL AND contestant_id IS NULL',
  'user_id = @userId AND contestant_id IS NULL',
  'user_id IS NULL AND contestant_id = @contestantId',
]
  .map((recipient) => `SELECT * FROM messages WHERE contest_id = @contestId AND ${recipient} AND id > @after`)
  .join(' UNION ALL ');

const COLUMNS = `m.id, m.text, m.sent_at AS sentAt, coalesce(m.user_id, m.contestant_id) IS NULL AS toAll,
  q.text AS question`;

/** Newest first. */
export function messagesFor({ db }: App, reader: Reader, limit: number, offset: number): Message[] {
  const sql = `SELECT ${COLUMNS} FROM (${FOR_READER}) m LEFT JOIN questions q ON q.id = m.question_id
    ORDER BY m.id DESC LIMIT @limit OFFSET @offset`;
  return db.all<Message>(sql, { ...reader, after: 0, limit, offset });
}

/** Newest first, each with the username that it went to. */
export function messagesSent(
  { db }: App,
  contestId: number,
  limit: number,
  offset: number,
): (Message & { username: string | null })[] {
  const sql = `SELECT ${COLUMNS}, coalesce(u.username, (SELECT username FROM named_contestants WHERE id = m.contestant_id)) AS username
    FROM messages m LEFT JOIN users u ON u.id = m.user_id LEFT JOIN questions q ON q.id = m.question_id
    WHERE m.contest_id = ? ORDER BY m.id DESC LIMIT ? OFFSET ?`;
  return db.all(sql, contestId, limit, offset);
}

const NEWEST = `SELECT text FROM (${FOR_READER}) ORDER BY id DESC LIMIT 1`;

export function newestUnread({ db }: App, reader: Reader): string | null {
  const sql = 'SELECT up_to FROM messages_read WHERE contest_id = ? AND user_id = ?';
  return db.column<string>(NEWEST, { ...reader, after: db.number(sql, reader.contestId, reader.userId) })[0] ?? null;
}

export function markRead({ db }: App, { contestId, userId }: Reader, upTo: number): Promise<unknown> {
  const sql = `INSERT INTO messages_read (contest_id, user_id, up_to) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET up_to = excluded.up_to WHERE excluded.up_to > up_to`;
  return db.sharedTransaction(() => db.run(sql, contestId, userId, upTo));
}
