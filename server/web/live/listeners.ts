import { groupedBy } from '../../../common/grouped-by.ts';
import { getOrInsert } from '../../../common/maps.ts';
import type { Language } from '../../../common/words/language.ts';
import { inLanguage } from '../../../common/words/say.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { type Change, changesSince, followChanges } from '../../domain/changes.ts';
import { memberIds, NOBODY } from '../../domain/contests/contestants.ts';
import { findContestById } from '../../domain/contests/contests.ts';
import { accountsInGroup } from '../../domain/contests/groups.ts';
import { findMessage } from '../../domain/messages/messages.ts';
import { isJudgedOpenly } from '../../domain/standings/read-submissions.ts';
import { frame, type Stream, send, sendPrivately } from './streams.ts';

/** A contest's open pages, by account. The key null is for everybody who may not read its messages. */
type Pages = Map<number | null, Set<Stream>>;

const REFRESH = { now: frame('refresh', 'now'), soon: frame('refresh', 'soon') };

const pagesOf = (pages: Pages, userIds: Iterable<number | null>): Stream[] =>
  [...userIds].flatMap((id) => [...(pages.get(id) ?? [])]);

/** Whether a change shows on its contestant's pages. A withheld verdict does not: even its time could reveal it. */
function isOwnNews(app: App, { kind, subjectId, isQuiet }: Change): boolean {
  return kind === 'contestant' || (kind === 'verdict' && !isQuiet && isJudgedOpenly(app, subjectId));
}

/** One contestant's own time shows on others' pages only after the contest's end, by whether anybody is still at work. */
function isNewsForAll(app: App, { kind, contestId, contestantId, isQuiet }: Change): boolean {
  if (kind !== 'contest') return kind === 'erasure';
  return !isQuiet || (contestantId !== NOBODY && app.clock() >= (findContestById(app, contestId)?.endAt ?? Infinity));
}

function announce(app: App, pages: Pages, messageId: number): void {
  const message = findMessage(app, messageId);
  if (!message) return;
  const { contestId, userId, contestantId, group, text } = message;
  const owners = userId ? [userId] : contestantId ? memberIds(app, contestantId) : null;
  const readers = owners ?? (group ? accountsInGroup(app, contestId, group) : [...pages.keys()].filter(Boolean));
  const frames = new Map<Language, string>();
  void inSlices(pagesOf(pages, readers), (stream) => {
    const { language } = stream;
    const news = getOrInsert(frames, language, () => frame('message', inLanguage(language, text)));
    sendPrivately(stream, owners ? news + REFRESH.soon : news);
  });
}

function tell(app: App, pages: Pages, changes: Change[]): void {
  const contestantIds = new Set(changes.filter((change) => isOwnNews(app, change)).map((one) => one.contestantId));
  void inSlices(contestantIds, (id) => {
    for (const stream of pagesOf(pages, memberIds(app, id))) sendPrivately(stream, REFRESH.now);
  });
  for (const { kind, subjectId } of changes) if (kind === 'message') announce(app, pages, subjectId);
  if (changes.some((change) => isNewsForAll(app, change)))
    void inSlices(pagesOf(pages, pages.keys()), (stream) => sendPrivately(stream, REFRESH.soon));
}

/** The open pages, by contest id. */
const listenersOf = perApp((app) => {
  const listeners = new Map<number, Pages>();
  followChanges(app, (changes) => {
    const byContest = groupedBy(changes, (change) => change.contestId);
    const erasures = changes.filter(({ kind }) => kind === 'erasure');
    for (const contestId of erasures.length > 0 ? listeners.keys() : byContest.keys()) {
      const pages = listeners.get(contestId);
      if (pages?.size) tell(app, pages, [...(byContest.get(contestId) ?? []), ...erasures]);
    }
  });
  return listeners;
});

/** Has a page refresh if anything that it shows has changed since it was drawn. */
export function tellOfMissedChanges(
  app: App,
  stream: Stream,
  drawnAt: number,
  contestId: number,
  contestantId: number,
): void {
  const missed = changesSince(app, drawnAt, contestId, contestantId);
  if (!missed || missed.some((change) => isNewsForAll(app, change) || isOwnNews(app, change)))
    send(stream, REFRESH.now);
}

/** Tells an open page of its contestant's verdicts, of messages, and of changes to the contest. */
export function addListener(app: App, contestId: number, userId: number | null, stream: Stream): void {
  const users = getOrInsert(listenersOf(app), contestId, () => new Map());
  const pages = getOrInsert(users, userId, () => new Set()).add(stream);
  stream.response.once('close', () => {
    pages.delete(stream);
    if (pages.size === 0) users.delete(userId);
  });
}
