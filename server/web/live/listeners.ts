import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { frame, type Stream, sendPrivately } from './streams.ts';

/** By contest, then by user: their open pages. Null stands for everybody who may not read its messages. */
type Listeners = Map<number, Map<number | null, Set<Stream>>>;

const listenersOf = perApp((app): Listeners => {
  const listeners: Listeners = new Map();
  const tell = (contestId: number, who: (userId: number | null) => boolean, text: string): void => {
    const pages = [...(listeners.get(contestId) ?? [])].flatMap(([userId, own]) => (who(userId) ? [...own] : []));
    void inSlices(pages, (stream) => sendPrivately(stream, text));
  };
  const tellOne = (contestId: number, userId: number, text: string): void => {
    for (const stream of listeners.get(contestId)?.get(userId) ?? []) sendPrivately(stream, text);
  };
  app.events.on('submission', ({ contestId, userId }) => tellOne(contestId, userId, frame('refresh', 'now')));
  app.events.on('contest', ({ contestId }) => tell(contestId, () => true, frame('refresh', 'soon')));
  app.events.on('message', ({ contestId, userId, text }) => {
    if (userId === null) tell(contestId, (reader) => reader !== null, frame('message', text));
    else tellOne(contestId, userId, frame('message', text) + frame('refresh', 'soon'));
  });
  return listeners;
});

/** Tells an open page of its user's verdicts, of messages, and of changes to the contest. */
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
