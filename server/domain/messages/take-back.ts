import { z } from 'zod';
import { verbatim } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { textLine } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import { IS_WRITTEN, type Recipient, sendMessage } from './messages.ts';

export interface WrittenMessage {
  id: number;
  to: Recipient;
  questionId: number | null;
  sentAt: number;
  text: string;
}

export function writtenMessage({ db }: App, contestId: number, id: number): WrittenMessage {
  const sql = `SELECT user_id AS userId, contestant_id AS contestantId, group_name AS "group", question_id AS questionId, sent_at AS sentAt, phrases ->> '$[0].text' AS text
    FROM messages m WHERE id = ? AND contest_id = ? AND ${IS_WRITTEN}`;
  type Row = Omit<WrittenMessage, 'id' | 'to'> & { userId: number | null; contestantId: number | null; group: string };
  const { userId, contestantId, group, ...message } =
    db.get<Row>(sql, id, contestId) ?? notFound('message by an admin');
  return {
    id,
    to: userId ? { contestId, userId } : contestantId ? { contestId, contestantId } : { contestId, group },
    ...message,
  };
}

/** The new text is sent in its place, and so is unread again. */
export function correctMessage(app: App, { id, to, questionId, text: before }: WrittenMessage, text: string): void {
  if (text === before) return;
  app.db.transaction(() => {
    app.db.run('DELETE FROM messages WHERE id = ?', id);
    sendMessage(app, to, verbatim(text), { questionId, corrected: 1 });
  });
}

const EXCERPT_LENGTH = 40;

export const withdrawalFields = z.object({
  excerpt: textLine(200).optional().describe('Words by which readers can tell which message it was.'),
});

/** Staff may change or clear it, since a message is often withdrawn for what it gave away. */
export function suggestedExcerpt(text: string): string {
  const letters = [...text.replace(/\s+/g, ' ')];
  return letters.slice(0, EXCERPT_LENGTH).join('') + (letters.length > EXCERPT_LENGTH ? '…' : '');
}

/** Tells readers to disregard the message. A question that it answered is open again. */
export function withdrawMessage(
  app: App,
  { id, to, questionId, sentAt }: WrittenMessage,
  timeZone: string,
  excerpt: string,
): void {
  const { db } = app;
  db.transaction(() => {
    db.run('DELETE FROM messages WHERE id = ?', id);
    db.run(
      'UPDATE questions AS q SET answered = EXISTS (SELECT 1 FROM messages WHERE question_id = q.id) WHERE id = ?',
      questionId,
    );
    sendMessage(app, to, [{ code: 'withdrawn', at: sentAt, timeZone, text: excerpt }]);
  });
}
