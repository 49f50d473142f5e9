// The page on which a contestant reads messages and asks questions.
import { time } from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import type { Message } from '../../domain/messages/messages.ts';
import type { Question } from '../../domain/messages/questions.ts';
import type { ContestFrame } from '../http/contest-frame.ts';
import type { Paged } from '../http/paging.ts';
import type { Page } from '../http/render.ts';

interface MessageCard extends Pick<Message, 'question' | 'corrected'> {
  heading: Text;
  text: Text | null;
}

export interface OwnMessagesView extends Page {
  ask: { action: string; hint: Text };
  /** Questions that await a reply come first. */
  cards: Paged<MessageCard>;
}

const ASK_HINT = say(
  'Say which problem it is about. Up to 2,000 characters. A reply to everybody shows your question, but not your name.',
);

const audienceOf = (group: string): Text =>
  group ? say('To the group <bdi>{group}</bdi>', { group }) : say('To everybody');

export function ownMessagesView(frame: ContestFrame, questions: Question[], messages: Paged<Message>): OwnMessagesView {
  const { slug, timeZone } = frame.contest;
  const headed = (words: Text, at: number): Text => joined([words, time(at, timeZone)], ' · ');
  const waiting = questions.map(
    ({ askedAt, text }): MessageCard => ({
      heading: headed(say('Awaiting a reply'), askedAt),
      question: text,
      text: null,
      corrected: 0,
    }),
  );
  const received = messages.items.map(({ toAll, group, sentAt, question, text, corrected }) => ({
    heading: headed(toAll ? audienceOf(group) : say('To you'), sentAt),
    question,
    text,
    corrected,
  }));
  return {
    title: say('Messages'),
    frame,
    ask: { action: `/contests/${slug}/messages`, hint: ASK_HINT },
    cards: { ...messages, items: [...waiting, ...received] },
  };
}
