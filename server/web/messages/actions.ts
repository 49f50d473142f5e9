// What the pages and the API both do.

import { verbatim } from '../../../common/words/phrases.ts';
import { parse } from '../../base/fields.ts';
import { conflict, invalid, notFound } from '../../base/refusal.ts';
import { groupsOpenTo } from '../../domain/accounts/permissions.ts';
import { requireReader } from '../../domain/contests/access.ts';
import { groupNamed, groupsOf } from '../../domain/contests/groups.ts';
import { type Reader, sendMessage } from '../../domain/messages/messages.ts';
import {
  announcementFields,
  ask,
  closeQuestion,
  messageFields,
  questionState,
  reply,
  replyFields,
} from '../../domain/messages/questions.ts';
import {
  correctMessage,
  type WrittenMessage,
  withdrawalFields,
  withdrawMessage,
  writtenMessage,
} from '../../domain/messages/take-back.ts';
import type { Line } from '../../domain/operations/audit-text.ts';
import { type AuditAction, addAuditDetails, type Snapshot, yesOrNo } from '../http/audits.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedContest, namedId } from '../http/named.ts';
import type { AnyCall, Call } from '../http/route.ts';
import { hasAskerLeft } from './askers.ts';

export const readerOf = (call: Call): Reader => requireReader(call.app, namedContest(call), call.user);

const namedMessage = (call: Call): WrittenMessage => writtenMessage(call.app, namedContest(call).id, namedId(call));

export const groupsOfCaller = (call: AnyCall): string[] | null =>
  call.user && groupsOpenTo(call.user, namedContest(call));

/** An assistant gets "not found" for a question from a group that is not theirs. */
function namedQuestion(call: AnyCall): ReturnType<typeof questionState> {
  const state = questionState(call.app, namedContest(call).id, namedId(call));
  return (groupsOfCaller(call)?.includes(state.group) ?? true) ? state : notFound('question');
}

const question = (call: AnyCall) => (): Snapshot => {
  const { text, answered } = namedQuestion(call);
  return { Question: text, 'Awaits a reply': yesOrNo(!answered) };
};

const asker = (call: Call): number => namedQuestion(call).askerId;

export const messageAudits = {
  announce: { words: 'announced in the contest :contest' },
  reply: { words: 'replied to a question in the contest :contest', subject: question, about: asker },
  close: { words: 'closed a question in the contest :contest', subject: question, about: asker },
  correct: { words: 'corrected a message in the contest :contest' },
  withdraw: { words: 'withdrew a message in the contest :contest' },
} satisfies Record<string, AuditAction>;

export function askQuestion(call: Call): void {
  ask(call.app, readerOf(call), parse(messageFields, call.request.body).text);
}

export function announce(call: Call): void {
  const contest = namedContest(call);
  const { text, group: typed = '' } = parse(announcementFields, call.request.body);
  const group = groupNamed(call.app, contest, typed);
  if (group && !groupsOf(call.app, contest).some(({ name }) => name === group))
    throw invalid(`This contest has no group called ${group}.`).at('group');
  sendMessage(call.app, { contestId: contest.id, group }, verbatim(text));
}

const questionLine = (call: Call): Line => ['Question: ', { quote: namedQuestion(call).text }];

export function replyToQuestion(call: Call): void {
  const fields = parse(replyFields, call.request.body);
  const contest = namedContest(call);
  const { group: askersGroup, username } = namedQuestion(call);
  if (!fields.toAll && hasAskerLeft(call.app, contest, username))
    throw conflict(
      `${username} is no longer in this contest, and would not get the reply. Close the question instead.`,
    );
  const group = fields.toAll && groupsOfCaller(call) ? askersGroup : '';
  addAuditDetails(
    call,
    questionLine(call),
    ['Reply: ', { quote: fields.text }],
    group ? `To the group ${group}` : `To everybody: ${yesOrNo(fields.toAll)}`,
  );
  reply(call.app, contest.id, call.param('id'), fields, group);
}

export function closeNamedQuestion(call: Call): void {
  addAuditDetails(call, questionLine(call));
  closeQuestion(call.app, namedContest(call).id, namedId(call));
}

const whoGot = ({ to }: WrittenMessage): string =>
  to.userId || to.contestantId ? 'Its asker' : to.group ? `The group ${to.group}` : 'Everybody';

export function correctNamedMessage(call: Call): void {
  const { text } = parse(messageFields, call.request.body);
  const message = namedMessage(call);
  const effects = [
    `This text would go: ${message.text}`,
    `${whoGot(message)} would get this in its place, marked as corrected: ${text}`,
  ];
  confirmFirst(call, 'Correct the message', text === message.text ? [] : effects);
  addAuditDetails(
    call,
    text === message.text ? 'Nothing changed.' : ['Text: ', { quote: message.text }, ' → ', { quote: text }],
  );
  correctMessage(call.app, message, text);
}

export function withdrawNamedMessage(call: Call, given: unknown): void {
  const { excerpt = '' } = parse(withdrawalFields, given);
  const message = namedMessage(call);
  confirmFirst(call, 'Withdraw the message', [
    `This text would go: ${message.text}`,
    `${whoGot(message)} would be told to disregard it.${message.questionId ? ' Its question would await a reply again.' : ''}`,
    excerpt ? `They would still see these words of it: ${excerpt}` : 'They would be told only when it was sent.',
  ]);
  addAuditDetails(call, ['Text: ', { quote: message.text }]);
  withdrawMessage(call.app, message, namedContest(call).timeZone, excerpt);
}
