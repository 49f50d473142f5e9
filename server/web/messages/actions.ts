import { verbatim } from '../../../common/words/phrases.ts';
import { parse } from '../../base/fields.ts';
import { requireReader } from '../../domain/contests/access.ts';
import type { Reader } from '../../domain/messages/messages.ts';
import { sendMessage } from '../../domain/messages/messages.ts';
import { ask, messageFields, reply, replyFields } from '../../domain/messages/questions.ts';
import { namedContest } from '../http/named.ts';
import type { Call } from '../http/route.ts';

// What the pages and the API both do.

export const readerOf = (call: Call): Reader => requireReader(call.app, namedContest(call), call.user);

export function askQuestion(call: Call): void {
  ask(call.app, readerOf(call), parse(messageFields, call.request.body).text);
}

export function announce(call: Call): void {
  sendMessage(call.app, { contestId: namedContest(call).id }, verbatim(parse(messageFields, call.request.body).text));
}

export function replyToQuestion(call: Call): void {
  reply(call.app, namedContest(call).id, call.param('id'), parse(replyFields, call.request.body));
}
