import { messagesFor } from '../../domain/messages/messages.ts';
import { announce, ask, contestForMessages, openQuestions, reply } from '../../domain/messages/questions.ts';
import { paged } from '../http/paging.ts';
import type { Call, Route } from '../http/route.ts';

const CONTEST = '/contests/:contest';

function creating(path: string, access: 'user' | 'admin', act: (call: Call) => void): Route {
  return {
    method: 'post',
    path,
    access,
    handle(call) {
      act(call);
      call.response.status(201).json({});
    },
  };
}

export const messageApi: Route[] = [
  {
    method: 'get',
    path: `${CONTEST}/messages`,
    access: 'user',
    handle(call) {
      const { app, request, response, user } = call;
      const contest = contestForMessages(call);
      const { items, more } = paged(request, (limit, offset) => messagesFor(app, contest.id, user.id, limit, offset));
      const messages = items.map(({ id, text, question, toAll, sentAt }) => ({
        id,
        text,
        question,
        toAll: toAll === 1,
        time: new Date(sentAt).toISOString(),
      }));
      response.json({ messages, more });
    },
  },
  creating(`${CONTEST}/messages`, 'admin', announce),
  {
    method: 'get',
    path: `${CONTEST}/questions`,
    access: 'admin',
    handle(call) {
      const { app, request, response } = call;
      const contest = contestForMessages(call);
      const { items, more } = paged(request, (limit, offset) => openQuestions(app, contest.id, null, limit, offset));
      const questions = items.map(({ id, username, text, askedAt }) => ({
        id,
        username,
        text,
        time: new Date(askedAt).toISOString(),
      }));
      response.json({ questions, more });
    },
  },
  creating(`${CONTEST}/questions`, 'user', ask),
  creating(`${CONTEST}/questions/:id/reply`, 'admin', reply),
];
