import { markRead, messagesFor } from '../../domain/messages/messages.ts';
import {
  announce,
  ask,
  contestForMessages,
  openQuestions,
  ownOpenQuestions,
  reply,
} from '../../domain/messages/questions.ts';
import { managing } from '../contests/admin-pages.ts';
import { contestFrame } from '../contests/contest-frame.ts';
import { PAGE_SIZE, paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const MESSAGES = '/contests/:contest/messages';

async function showMessages(call: Call): Promise<void> {
  const { app, request, user } = call;
  const contest = contestForMessages(call);
  const messages = paged(request, (limit, offset) => messagesFor(app, contest.id, user.id, limit, offset));
  const [newest] = messages.items;
  if (newest) await markRead(app, contest.id, user.id, newest.id);
  const questions = ownOpenQuestions(app, contest.id, user.id);
  render(call, 'contestant/messages', { title: 'Messages', ...contestFrame(call, contest), messages, questions });
}

function showQuestions(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  const sql = `SELECT m.text, m.sent_at AS sentAt, username, q.text AS question FROM messages m
    LEFT JOIN users u ON u.id = m.user_id LEFT JOIN questions q ON q.id = m.question_id
    WHERE m.contest_id = ? ORDER BY m.id DESC LIMIT ? OFFSET ?`;
  render(call, 'admin/messages', {
    title: `Messages · ${head.managed.name}`,
    ...head,
    busy: true,
    questions: openQuestions(app, head.managed.id, null, PAGE_SIZE),
    sent: paged(request, (limit, offset) => app.db.all(sql, head.managed.id, limit, offset)),
  });
}

function form(path: string, access: 'user' | 'admin', act: (call: Call) => void, notice: string): Route {
  const prefix = access === 'admin' ? '/admin' : '';
  return {
    method: 'post',
    path: prefix + path,
    access,
    form: access === 'admin' ? showQuestions : showMessages,
    handle(call) {
      act(call);
      redirect(call, `${prefix}/contests/${call.param('contest')}/messages`, notice);
    },
  };
}

export const messagePages: Route[] = [
  { method: 'get', path: MESSAGES, access: 'user', handle: showMessages },
  form(MESSAGES, 'user', ask, 'Your question is sent. The reply will appear here.'),
  { method: 'get', path: `/admin${MESSAGES}`, access: 'admin', handle: showQuestions },
  form(MESSAGES, 'admin', announce, 'The announcement is sent.'),
  form('/contests/:contest/questions/:id', 'admin', reply, 'The reply is sent.'),
];
