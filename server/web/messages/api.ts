import { z } from 'zod';
import { messagesFor } from '../../domain/messages/messages.ts';
import { announcementFields, messageFields, openQuestions, replyFields } from '../../domain/messages/questions.ts';
import { withdrawalFields } from '../../domain/messages/take-back.ts';
import { type ApiRoute, endpoint } from '../http/endpoint.ts';
import { worded } from '../http/languages.ts';
import { namedContest } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { instant, iso, text, truth, whole } from '../http/replies.ts';
import type { Call } from '../http/route.ts';
import {
  announce,
  askQuestion,
  closeNamedQuestion,
  correctNamedMessage,
  groupsOfCaller,
  messageAudits,
  readerOf,
  replyToQuestion,
  withdrawNamedMessage,
} from './actions.ts';

const CONTEST = '/contests/:contest';

const message = z.object({ id: whole, text, question: text.nullable(), toAll: truth, corrected: truth, time: instant });
const question = z.object({ id: whole, username: text, text, time: instant });

/** Shared by the routes that create something and reply with no details. */
const creating = (act: (call: Call) => void) => ({
  method: 'post' as const,
  status: 201,
  reply: z.object({}),
  handle(call: Call) {
    act(call);
    return {};
  },
});

export const messageApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: `${CONTEST}/messages`,
    access: 'user',
    name: 'listMessages',
    summary: 'Announcements and replies to you',
    filters: ['page'],
    reply: z.object({ messages: z.array(message), more: truth }),
    handle(call) {
      const { items, more } = paged(call.request, (...page) => messagesFor(call.app, readerOf(call), ...page));
      const messages = items.map(({ id, text, question, toAll, corrected, sentAt }) => ({
        id,
        text: worded(call.request, text),
        question,
        toAll: toAll === 1,
        corrected: corrected === 1,
        time: iso(sentAt),
      }));
      return { messages, more };
    },
  }),
  endpoint({
    path: `${CONTEST}/messages`,
    access: 'organiser',
    name: 'announce',
    audit: messageAudits.announce,
    summary: 'Announce to everybody, or to one group',
    body: announcementFields,
    ...creating(announce),
  }),
  endpoint({
    method: 'get',
    path: `${CONTEST}/questions`,
    access: 'assistant',
    name: 'listQuestions',
    summary: 'Questions that await a reply',
    filters: ['page'],
    reply: z.object({ questions: z.array(question), more: truth }),
    handle(call) {
      const { items, more } = paged(call.request, (...page) =>
        openQuestions(call.app, namedContest(call).id, groupsOfCaller(call), ...page),
      );
      const questions = items.map(({ id, username, text, askedAt }) => ({ id, username, text, time: iso(askedAt) }));
      return { questions, more };
    },
  }),
  endpoint({
    path: `${CONTEST}/questions`,
    access: 'user',
    name: 'askQuestion',
    summary: 'Ask a question',
    body: messageFields,
    ...creating(askQuestion),
  }),
  endpoint({
    path: `${CONTEST}/questions/:id/reply`,
    access: 'assistant',
    name: 'replyToQuestion',
    audit: messageAudits.reply,
    summary: 'Reply to a question',
    body: replyFields,
    ...creating(replyToQuestion),
  }),
  endpoint({
    method: 'delete',
    path: `${CONTEST}/questions/:id`,
    access: 'assistant',
    name: 'closeQuestion',
    audit: messageAudits.close,
    summary: 'Close a question with no reply',
    handle: closeNamedQuestion,
  }),
  endpoint({
    method: 'put',
    path: `${CONTEST}/messages/:id`,
    access: 'organiser',
    name: 'correctMessage',
    audit: messageAudits.correct,
    summary: 'Send another text in the place of a message',
    body: messageFields,
    handle: correctNamedMessage,
  }),
  endpoint({
    method: 'delete',
    path: `${CONTEST}/messages/:id`,
    access: 'organiser',
    name: 'withdrawMessage',
    audit: messageAudits.withdraw,
    summary: 'Withdraw a message',
    query: withdrawalFields,
    handle: (call, { query }) => withdrawNamedMessage(call, query()),
  }),
];
