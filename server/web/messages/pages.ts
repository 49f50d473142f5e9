import { say } from '../../../common/words/say.ts';
import { markRead, messagesFor } from '../../domain/messages/messages.ts';
import { ownOpenQuestions } from '../../domain/messages/questions.ts';
import type { AuditAction } from '../http/audits.ts';
import { contestFrame, managing } from '../http/contest-frame.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route, StaffAccess } from '../http/route.ts';
import {
  announce,
  askQuestion,
  closeNamedQuestion,
  correctNamedMessage,
  messageAudits,
  readerOf,
  replyToQuestion,
  withdrawNamedMessage,
} from './actions.ts';
import { ownMessagesView } from './own-messages-view.ts';
import { staffMessagesView } from './staff-messages-view.ts';

const MESSAGES = '/contests/:contest/messages';

async function showMessages(call: Call): Promise<void> {
  const { app, request } = call;
  const contest = namedContest(call);
  const reader = readerOf(call);
  const messages = paged(request, (...page) => messagesFor(app, reader, ...page));
  const [newest] = messages.items;
  if (newest && !call.viewAs) await markRead(app, reader, newest.id);
  const questions = ownOpenQuestions(app, reader);
  render(call, 'contestant/messages', ownMessagesView(contestFrame(call, contest), questions, messages));
}

function showQuestions(call: Call): void {
  const view = staffMessagesView(call);
  const awaited = view.questions.length;
  render(call, 'admin/messages', { ...contestPage(call, 'Messages'), ...view, busy: true, awaited });
}

function form(path: string, access: StaffAccess, audit: AuditAction, act: (call: Call) => void, notice: string): Route {
  return adminForm(`/admin/contests/:contest/${path}`, access, audit, (call) => {
    act(call);
    return { to: `${managing(call).home}/messages`, notice };
  });
}

export const messagePages: Route[] = [
  { method: 'get', path: MESSAGES, access: 'user', handle: showMessages },
  {
    method: 'post',
    path: MESSAGES,
    access: 'user',
    handle(call) {
      askQuestion(call);
      redirect(
        call,
        `/contests/${call.param('contest')}/messages`,
        say('Your question is sent. The reply will appear here.'),
      );
    },
  },
  { method: 'get', path: `/admin${MESSAGES}`, access: 'assistant', handle: showQuestions },
  form('messages', 'organiser', messageAudits.announce, announce, 'The announcement is sent.'),
  form('messages/:id', 'organiser', messageAudits.correct, correctNamedMessage, 'The message is corrected.'),
  form(
    'messages/:id/withdraw',
    'organiser',
    messageAudits.withdraw,
    (call) => withdrawNamedMessage(call, call.request.body),
    'The message is withdrawn.',
  ),
  form('questions/:id', 'assistant', messageAudits.reply, replyToQuestion, 'The reply is sent.'),
  form(
    'questions/:id/close',
    'assistant',
    messageAudits.close,
    closeNamedQuestion,
    'The question is closed. Its asker is told, if they are still in the contest.',
  ),
];
