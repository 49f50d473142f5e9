// Staff's page of open questions and sent messages.

import { time } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { groupsOf } from '../../domain/contests/groups.ts';
import { type Message, messagesSent } from '../../domain/messages/messages.ts';
import { openQuestions } from '../../domain/messages/questions.ts';
import { suggestedExcerpt } from '../../domain/messages/take-back.ts';
import { managing } from '../http/contest-frame.ts';
import { PAGE_SIZE, type Paged, paged } from '../http/paging.ts';
import type { Call } from '../http/route.ts';
import { groupsOfCaller } from './actions.ts';
import { hasAskerLeft } from './askers.ts';

export interface StaffMessagesView {
  questions: {
    id: number;
    address: string;
    name: string;
    account: string;
    askedOn: string;
    text: string;
    hasLeft: boolean;
  }[];
  /** Whom a public reply reaches. */
  audience: string;
  /** Null for staff who may not announce. */
  announcing: { address: string; groups: string[] } | null;
  sent: Paged<Message & { address: string; heading: string; mayCorrect: boolean; excerpt: string }>;
}

export function staffMessagesView(call: Call): StaffMessagesView {
  const { app } = call;
  const { managed, home } = managing(call);
  const ownGroups = groupsOfCaller(call);
  const organises = may(call.user, 'organise', managed);
  return {
    questions: openQuestions(app, managed.id, ownGroups, PAGE_SIZE).map((question) => ({
      ...question,
      address: `${home}/questions/${question.id}`,
      account: [question.username, question.group].filter(Boolean).join(', '),
      hasLeft: hasAskerLeft(app, managed, question.username),
      askedOn: time(question.askedAt, managed.timeZone),
    })),
    audience: ownGroups ? 'their group' : 'everybody',
    announcing: organises
      ? { address: `${home}/messages`, groups: groupsOf(app, managed).map(({ name }) => name) }
      : null,
    sent: paged(call.request, (...page) =>
      messagesSent(app, managed.id, ownGroups, ...page).map((message) => {
        const recipient = message.recipient ?? (message.group ? `the group ${message.group}` : 'everybody');
        return {
          ...message,
          address: `${home}/messages/${message.id}`,
          heading: `To ${recipient} · ${time(message.sentAt, managed.timeZone)}`,
          mayCorrect: organises && Boolean(message.isWritten),
          excerpt: suggestedExcerpt(`${message.text}`),
        };
      }),
    ),
  };
}
