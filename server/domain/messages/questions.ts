import { z } from 'zod';
import { verbatim } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { checkbox } from '../../base/fields.ts';
import { isVisible } from '../../base/plain-text.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import type { Reader } from './messages.ts';
import { sendMessage } from './messages.ts';

const MOST_UNANSWERED = 10;

const text = z.string().trim().refine(isVisible, 'Write something first.').max(2000, 'Use at most 2,000 characters.');
export const messageFields = z.object({ text });
export const replyFields = z.strictObject({ text, toAll: checkbox });

export interface Question {
  id: number;
  text: string;
  askedAt: number;
  username: string;
  name: string;
}

/** Oldest first. Without a `userId`, everybody's. */
export function openQuestions(
  { db }: App,
  contestId: number,
  userId: number | null,
  limit: number,
  offset = 0,
): Question[] {
  const sql = `SELECT q.id, q.text, q.asked_at AS askedAt, username, name FROM questions q JOIN users u ON u.id = q.user_id
    WHERE contest_id = @contestId AND NOT answered ${userId === null ? '' : 'AND user_id = @userId'} ORDER BY q.id LIMIT @limit OFFSET @offset`;
  return db.all<Question>(sql, { contestId, userId, limit, offset });
}

export function ownOpenQuestions(app: App, contestId: number, userId: number): Question[] {
  return openQuestions(app, contestId, userId, MOST_UNANSWERED);
}

export function ask(app: App, { contestId, userId }: Reader, text: string): void {
  if (ownOpenQuestions(app, contestId, userId).length >= MOST_UNANSWERED) {
    const message = `You have ${MOST_UNANSWERED} open questions. Wait for a reply first.`;
    throw new Refusal(429, 'too-many-questions', message).at('text');
  }
  const sql = 'INSERT INTO questions (contest_id, user_id, text, asked_at) VALUES (?, ?, ?, ?)';
  app.db.run(sql, contestId, userId, text, app.clock());
}

/** A reply to all shows the question too, but not who asked it. */
export function reply(
  app: App,
  contestId: number,
  questionId: string,
  { text, toAll }: z.output<typeof replyFields>,
): void {
  app.db.transaction(() => {
    const sql = 'UPDATE questions SET answered = 1 WHERE id = ? AND contest_id = ? RETURNING id, user_id AS userId';
    const { id, userId } =
      app.db.get<{ id: number; userId: number }>(sql, questionId, contestId) ?? notFound('question');
    sendMessage(app, toAll ? { contestId } : { contestId, userId }, verbatim(text), { questionId: id });
  });
}

/** Its asker is told that no reply will come. */
export function closeQuestion(app: App, contestId: number, questionId: number): void {
  app.db.transaction(() => {
    const sql = 'UPDATE questions SET answered = 1 WHERE id = ? AND contest_id = ? AND NOT answered RETURNING user_id';
    const userId = app.db.number(sql, questionId, contestId) || notFound('open question');
    sendMessage(app, { contestId, userId }, [{ code: 'question-closed' }], { questionId });
  });
}

export function questionState({ db }: App, contestId: number, id: number): { text: string; answered: 0 | 1 } {
  const sql = 'SELECT text, answered FROM questions WHERE id = ? AND contest_id = ?';
  return db.get(sql, id, contestId) ?? notFound('question');
}
