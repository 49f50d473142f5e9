import { z } from 'zod';
import { verbatim } from '../../../common/words/phrases.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import { asFieldMessage, atMost, checkbox } from '../../base/fields.ts';
import { isVisible } from '../../base/plain-text.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import { GROUP_OF_ACCOUNT, isAmongGroups, type Reader, type Recipient, sendMessage } from './messages.ts';

const MAX_UNANSWERED = 10;

const text = z
  .string()
  .trim()
  .refine(isVisible, asFieldMessage(say('Write something first.')))
  .max(2000, atMost(2000));
export const messageFields = z.object({ text });
export const announcementFields = messageFields.extend({ group: z.string().trim().max(100).optional() });
export const replyFields = z.strictObject({ text, toAll: checkbox });

export interface Question {
  id: number;
  text: string;
  askedAt: number;
  username: string;
  name: string;
  group: string | null;
}

const OPEN = `SELECT q.id, q.text, q.asked_at AS askedAt, username, name, ${GROUP_OF_ACCOUNT} AS "group"
  FROM questions q JOIN users u ON u.id = q.user_id WHERE contest_id = @contestId AND NOT answered`;

/** The unanswered questions, oldest first. With `groups`, only those from these groups. */
export function openQuestions(
  { db }: App,
  contestId: number,
  groups: string[] | null,
  limit: number,
  offset = 0,
): Question[] {
  const sql = `${OPEN} AND ${isAmongGroups('"group"')} ORDER BY q.id LIMIT @limit OFFSET @offset`;
  return db.all<Question>(sql, { contestId, groups: groups && JSON.stringify(groups), limit, offset });
}

/** The reader's unanswered questions, which a team's members share. */
export function ownOpenQuestions({ db }: App, reader: Reader): Question[] {
  const sql = `${OPEN} AND q.user_id IN (SELECT @userId UNION SELECT user_id FROM members WHERE contestant_id = @contestantId) ORDER BY q.id`;
  return db.all<Question>(sql, reader);
}

/** Who gets the reply to a question: its asker, or the asker's team. */
function askerOf({ db }: App, contestId: number, userId: number): Recipient {
  const sql =
    'SELECT id FROM members m JOIN contestants ON id = contestant_id WHERE user_id = ? AND m.contest_id = ? AND team_name IS NOT NULL';
  const contestantId = db.number(sql, userId, contestId);
  return contestantId ? { contestId, contestantId } : { contestId, userId };
}

export function ask(app: App, reader: Reader, text: string): void {
  const { contestId, userId } = reader;
  if (ownOpenQuestions(app, reader).length >= MAX_UNANSWERED) {
    const message = say(
      'You have {open, plural, one {# open question} other {# open questions}}. Wait for a reply first.',
      { open: MAX_UNANSWERED },
    );
    throw new Refusal(429, 'too-many-questions', message).at('text');
  }
  const sql = 'INSERT INTO questions (contest_id, user_id, text, asked_at) VALUES (?, ?, ?, ?)';
  app.db.run(sql, contestId, userId, text, app.clock());
}

/** A reply to all shows the question too, but not who asked it. `group` limits who that is. */
export function reply(
  app: App,
  contestId: number,
  questionId: string,
  { text, toAll }: z.output<typeof replyFields>,
  group: string,
): void {
  app.db.transaction(() => {
    const sql = 'UPDATE questions SET answered = 1 WHERE id = ? AND contest_id = ? RETURNING id, user_id AS userId';
    const { id, userId } =
      app.db.get<{ id: number; userId: number }>(sql, questionId, contestId) ?? notFound('question');
    sendMessage(app, toAll ? { contestId, group } : askerOf(app, contestId, userId), verbatim(text), {
      questionId: id,
    });
  });
}

/** Closes a question, and tells its asker that no reply will come. */
export function closeQuestion(app: App, contestId: number, questionId: number): void {
  app.db.transaction(() => {
    const sql = 'UPDATE questions SET answered = 1 WHERE id = ? AND contest_id = ? AND NOT answered RETURNING user_id';
    const userId = app.db.number(sql, questionId, contestId) || notFound('open question');
    sendMessage(app, askerOf(app, contestId, userId), [{ code: 'question-closed' }], { questionId });
  });
}

export function questionState(
  { db }: App,
  contestId: number,
  id: number,
): { text: string; answered: 0 | 1; group: string; askerId: number; username: string } {
  const sql = `SELECT text, answered, user_id AS askerId, username, coalesce(${GROUP_OF_ACCOUNT}, '') AS "group" FROM questions q JOIN users u ON u.id = user_id
    WHERE q.id = @id AND contest_id = @contestId`;
  return db.get(sql, { id, contestId }) ?? notFound('question');
}
