import type { Call, Route } from '../http/route.ts';
import { messagesFor } from './messages.ts';
import { announce, ask, contestForMessages, openQuestions, reply } from './questions.ts';

const CONTEST = '/contests/:contest';
const LISTED = 200;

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
      const messages = messagesFor(call.judge, contestForMessages(call).id, call.user.id, LISTED, 0).map(
        ({ text, question, toAll, sentAt }) => ({
          text,
          question,
          toAll: toAll === 1,
          time: new Date(sentAt).toISOString(),
        }),
      );
      call.response.json({ messages });
    },
  },
  creating(`${CONTEST}/messages`, 'admin', announce),
  {
    method: 'get',
    path: `${CONTEST}/questions`,
    access: 'admin',
    handle(call) {
      const questions = openQuestions(call.judge, contestForMessages(call).id, null, LISTED).map(
        ({ id, username, text, askedAt }) => ({ id, username, text, time: new Date(askedAt).toISOString() }),
      );
      call.response.json({ questions });
    },
  },
  creating(`${CONTEST}/questions`, 'user', ask),
  creating(`${CONTEST}/questions/:id/reply`, 'admin', reply),
];
