import { markRead, messagesFor, messagesSent } from '../../domain/messages/messages.ts';
import { openQuestions, ownOpenQuestions } from '../../domain/messages/questions.ts';
import { contestFrame, managing } from '../contests/contest-frame.ts';
import { namedContest } from '../http/named.ts';
import { PAGE_SIZE, paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { announce, askQuestion, readerOf, replyToQuestion } from './actions.ts';

const MESSAGES = '/contests/:contest/messages';

async function showMessages(call: Call): Promise<void> {
  const { app, request } = call;
  const [contest, reader] = [namedContest(call), readerOf(call)];
  const messages = paged(request, (...page) => messagesFor(app, reader, ...page));
  const [newest] = messages.items;
  if (newest) await markRead(app, reader, newest.id);
  const questions = ownOpenQuestions(app, contest.id, reader.userId);
  const frame = contestFrame(call, contest);
  render(call, 'contestant/messages', { title: 'Messages', frame, contest, messages, questions });
}

function showQuestions(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  render(call, 'admin/messages', {
    title: `Messages · ${head.managed.name}`,
    ...head,
    busy: true,
    questions: openQuestions(app, head.managed.id, null, PAGE_SIZE),
    sent: paged(request, (...page) => messagesSent(app, head.managed.id, ...page)),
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
  form(MESSAGES, 'user', askQuestion, 'Your question is sent. The reply will appear here.'),
  { method: 'get', path: `/admin${MESSAGES}`, access: 'admin', handle: showQuestions },
  form(MESSAGES, 'admin', announce, 'The announcement is sent.'),
  form('/contests/:contest/questions/:id', 'admin', replyToQuestion, 'The reply is sent.'),
];
