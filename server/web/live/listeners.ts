import type { Language } from '../../../common/words/language.ts';
import { phrased } from '../../../common/words/phrases.ts';
import { inLanguage } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { memberIds, NOBODY } from '../../domain/contests/contestants.ts';
import { findContestById } from '../../domain/contests/contests.ts';
import { accountsInGroup } from '../../domain/contests/groups.ts';
import { eventsOf } from '../../domain/events.ts';
import type { Recipient } from '../../domain/messages/messages.ts';
import { isJudgedOpenly } from '../../domain/standings/read-submissions.ts';
import { frame, type Stream, sendPrivately } from './streams.ts';

/** By contest, then by account: its open pages. Null stands for everybody who may not read the contest's messages. */
type Listeners = Map<number, Map<number | null, Set<Stream>>>;

type News = string | ((language: Language) => string);

const send = (stream: Stream, news: News): void =>
  sendPrivately(stream, typeof news === 'string' ? news : news(stream.language));

const listenersOf = perApp((app): Listeners => {
  const listeners: Listeners = new Map();
  const tellAll = (contestId: number, who: (userId: number | null) => boolean, text: News): void => {
    const pages = [...(listeners.get(contestId) ?? [])].flatMap(([userId, own]) => (who(userId) ? [...own] : []));
    void inSlices(pages, (stream) => send(stream, text));
  };
  const tell = ({ contestId, userId, contestantId = NOBODY }: Recipient, text: News): void => {
    const accounts = listeners.get(contestId);
    if (!accounts?.size) return;
    for (const id of userId ? [userId] : memberIds(app, contestantId)) {
      for (const stream of accounts.get(id) ?? []) send(stream, text);
    }
  };
  eventsOf(app).on('submission', (whose) => {
    const contest = listeners.get(whose.contestId)?.size ? findContestById(app, whose.contestId) : undefined;
    if (contest && isJudgedOpenly(app, contest, whose.problemId, whose.submissionId))
      tell(whose, frame('refresh', 'now'));
  });
  eventsOf(app).on('contestant', (whose) => tell(whose, frame('refresh', 'now')));
  eventsOf(app).on('contest', ({ contestId }) => tellAll(contestId, () => true, frame('refresh', 'soon')));
  eventsOf(app).on('message', ({ phrases, ...to }) => {
    const framed = new Map<Language, string>();
    const message = (language: Language): string => {
      if (!framed.has(language)) framed.set(language, frame('message', inLanguage(language, phrased(phrases))));
      return framed.get(language) as string;
    };
    if (to.userId || to.contestantId) tell(to, (language) => message(language) + frame('refresh', 'soon'));
    else {
      const readers = to.group ? new Set(accountsInGroup(app, to.contestId, to.group)) : null;
      tellAll(to.contestId, (reader) => reader !== null && (readers?.has(reader) ?? true), message);
    }
  });
  return listeners;
});

/** Tells an open page of its contestant's verdicts, of messages, and of changes to the contest. */
export function addListener(app: App, contestId: number, userId: number | null, stream: Stream): void {
  const listeners = listenersOf(app);
  const users = listeners.get(contestId) ?? new Map<number | null, Set<Stream>>();
  const pages = users.get(userId) ?? new Set();
  listeners.set(contestId, users.set(userId, pages.add(stream)));
  stream.response.once('close', () => {
    pages.delete(stream);
    if (pages.size === 0) users.delete(userId);
  });
}
