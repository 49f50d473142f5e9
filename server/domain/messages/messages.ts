import { type App, publish } from '../../base/app.ts';

export interface Message {
  id: number;
  text: string;
  sentAt: number;
  toAll: 0 | 1;
  /** What it answers. */
  question: string | null;
}

/** A `userId` of null sends it to everybody in the contest. */
export function sendMessage(
  app: App,
  contestId: number,
  userId: number | null,
  text: string,
  questionId: number | null,
): void {
  app.db.run(
    'INSERT INTO messages (contest_id, user_id, question_id, text, sent_at) VALUES (?, ?, ?, ?, ?)',
    contestId,
    userId,
    questionId,
    text,
    app.clock(),
  );
  publish(app, 'message', { contestId, userId, text });
}

const FOR_USER = `SELECT * FROM messages WHERE contest_id = @contestId AND user_id IS NULL AND id > @after
  UNION ALL SELECT * FROM messages WHERE contest_id = @contestId AND user_id = @userId AND id > @after`;

/** Newest first. */
export function messagesFor({ db }: App, contestId: number, userId: number, limit: number, offset: number): Message[] {
  const sql = `SELECT m.id, m.text, m.sent_at AS sentAt, m.user_id IS NULL AS toAll, q.text AS question
    FROM (${FOR_USER}) m LEFT JOIN questions q ON q.id = m.question_id ORDER BY m.id DESC LIMIT @limit OFFSET @offset`;
  return db.all<Message>(sql, { contestId, userId, after: 0, limit, offset });
}

export function newestUnread({ db }: App, contestId: number, userId: number): string | null {
  const after = db.number('SELECT up_to FROM messages_read WHERE contest_id = ? AND user_id = ?', contestId, userId);
  return (
    db.column<string>(`SELECT text FROM (${FOR_USER}) ORDER BY id DESC LIMIT 1`, { contestId, userId, after })[0] ??
    null
  );
}

export function markRead({ db }: App, contestId: number, userId: number, upTo: number): Promise<unknown> {
  const sql = `INSERT INTO messages_read (contest_id, user_id, up_to) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET up_to = excluded.up_to WHERE excluded.up_to > up_to`;
  return db.sharedTransaction(() => db.run(sql, contestId, userId, upTo));
}
