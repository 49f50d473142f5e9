import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { checkbox, parse } from '../../base/fields.ts';
import { isVisible } from '../../base/plain-text.ts';
import { notFound, Refusal } from '../../base/refusal.ts';
import type { Call } from '../../web/http/route.ts';
import { findContestant } from '../contests/contestants.ts';
import { type Contest, calledContest } from '../contests/contests.ts';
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

/** Messages may speak of the problems, so they are for those who may enter. */
export function contestForMessages(call: Call): Contest {
  const { app, user } = call;
  const contest = calledContest(call);
  if (mayReadMessages(app, contest, user)) return contest;
  throw new Refusal(403, 'not-entered', `You are not entered in ${contest.name}.`);
}

export function mayReadMessages(app: App, contest: Contest, user: Call['user']): boolean {
  return user.role === 'admin' || contest.entry === 'open' || findContestant(app, contest.id, user.id) !== null;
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

export function ask(call: Call): void {
  const { app, user, request } = call;
  const contest = contestForMessages(call);
  const { text } = parse(messageFields, request.body);
  if (ownOpenQuestions(app, contest.id, user.id).length >= MOST_UNANSWERED) {
    throw new Refusal(
      429,
      'too-many-questions',
      `You have ${MOST_UNANSWERED} open questions. Wait for a reply first.`,
    ).at('text');
  }
  app.db.run(
    'INSERT INTO questions (contest_id, user_id, text, asked_at) VALUES (?, ?, ?, ?)',
    contest.id,
    user.id,
    text,
    app.clock(),
  );
}

/** A reply to all shows the question too, but not who asked it. */
export function reply(call: Call): void {
  const { app, request, param } = call;
  const contest = calledContest(call);
  const { text, toAll } = parse(replyFields, request.body);
  app.db.transaction(() => {
    const sql = 'UPDATE questions SET answered = 1 WHERE id = ? AND contest_id = ? RETURNING id, user_id AS userId';
    const question = app.db.get<{ id: number; userId: number }>(sql, param('id'), contest.id) ?? notFound('question');
    sendMessage(app, contest.id, toAll ? null : question.userId, text, question.id);
  });
}

export function announce(call: Call): void {
  const { app, request } = call;
  sendMessage(app, calledContest(call).id, null, parse(messageFields, request.body).text, null);
}
