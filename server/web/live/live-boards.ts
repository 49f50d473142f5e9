import { setTimeout as sleep } from 'node:timers/promises';
import { pace } from '../../../common/text/pace.ts';
import type { Language } from '../../../common/words/language.ts';
import { type App, perApp } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { contestById, findContestById } from '../../domain/contests/contests.ts';
import { boardBarrier } from '../../domain/standings/board-access.ts';
import type { Audience } from '../../domain/standings/mask.ts';
import { standingsOf } from '../../domain/standings/read-standings.ts';
import type { Founder, Ranking } from '../../domain/standings/standings.ts';
import {
  type BoardQuery,
  type BoardView,
  boardView,
  type Edition,
  editionOf,
  hasNextPage,
  isFrontPage,
  showRow,
} from '../scoreboard/board-view.ts';
import type { BoardUpdate, OwnRow, Rank } from './board-update.ts';
import { frame, type Stream, send, sendPrivately } from './streams.ts';

/** Updates go out on a steady beat, and not on verdicts, so that their timing cannot reveal frozen ones. */
const BEAT_MS = 500;
/** Anybody can open any number of searches and later pages, so together they get this much of each beat, in turns. */
const SIDE_ROOMS_MS = 80;
const MAX_WAIT_MS = 100;

interface Watcher {
  stream: Stream;
  founder: Founder | null;
  own: OwnRow | null;
  isNew: boolean;
}

/** Everybody who is looking at the same page of the same scoreboard. */
interface Room {
  contestId: number;
  audience: Audience;
  query: BoardQuery;
  language: Language;
  watchers: Set<Watcher>;
  shown: BoardView | null;
  /** What `shown` was made from. Weak, as a room that waits its turn must not keep every page of it. */
  edition: WeakRef<Edition> | null;
  hasNewcomers: boolean;
}

function difference(before: BoardView | null, after: BoardView): BoardUpdate {
  const known = new Map(before?.rows.map(({ username, html }) => [username, html]));
  const orderOf = (view: BoardView): [string, Rank][] => view.rows.map(({ username, rank }) => [username, rank]);
  const rows = after.rows.filter(({ username, html }) => known.get(username) !== html);
  return {
    ...((!before || orderOf(before).join() !== orderOf(after).join()) && { order: orderOf(after) }),
    ...(rows.length > 0 && { rows: rows.map(({ username, html }): [string, string] => [username, html]) }),
    ...(before?.totals !== after.totals && { totals: after.totals }),
    ...(before?.chart !== after.chart && { chart: after.chart }),
  };
}

function ownRowFrame(standings: Ranking, view: BoardView, watcher: Watcher): string {
  const row = watcher.founder && standings.rowOf(watcher.founder);
  const own = row ? showRow(standings, row, view.style, watcher.stream.language) : null;
  if (!watcher.isNew && own?.rank === watcher.own?.rank && own?.html === watcher.own?.html) return '';
  watcher.own = own;
  return frame('own', own);
}

async function updateRoom(app: App, room: Room): Promise<void> {
  if (!findContestById(app, room.contestId)) return;
  // To wait for one contest's board would hold up every other room.
  const whole = await Promise.race([standingsOf(app, room.contestId, room.audience, 'if-ready'), sleep(MAX_WAIT_MS)]);
  const standings = whole?.within(room.query.group);
  if (!standings) return;
  const edition = editionOf(app, standings);
  if (edition === room.edition?.deref() && !room.hasNewcomers) return;
  const before = room.shown;
  const view = boardView(app, standings, room.query, room.language);
  Object.assign(room, { shown: view, edition: new WeakRef(edition), hasNewcomers: false });

  const isRecast =
    before && (before.state !== view.state || hasNextPage(before, room.query) !== hasNextPage(view, room.query));
  const update = difference(before, view);
  const changes = Buffer.from(
    (Object.keys(update).length > 0 ? frame('board', update) : '') + (isRecast ? frame('refresh', 'soon') : ''),
  );
  const deliver =
    room.audience === 'staff' || boardBarrier(app, contestById(app, room.contestId), null) ? sendPrivately : send;
  let wholePage: string | undefined;
  await inSlices([...room.watchers], (watcher) => {
    if (watcher.isNew) wholePage ??= frame('board', difference(null, view));
    const own = ownRowFrame(standings, view, watcher);
    if (watcher.isNew || changes.length > 0) deliver(watcher.stream, watcher.isNew ? (wholePage as string) : changes);
    if (own) deliver(watcher.stream, own);
    watcher.isNew = false;
  });
}

/** The rooms are in the order of their next turns. */
const roomsOf = perApp(() => ({ rooms: new Map<string, Room>(), isBeating: false }));

/** Resolves to the time that it took, without the wait for others that follows. */
async function takeTurn(app: App, room: Room): Promise<number> {
  const startedAt = performance.now();
  await updateRoom(app, room).catch((error: unknown) => app.log.error({ err: error }, 'A live scoreboard failed'));
  const took = performance.now() - startedAt;
  await pace();
  return took;
}

async function updateRooms(app: App, rooms: Map<string, Room>): Promise<void> {
  for (const room of [...rooms.values()]) if (isFrontPage(room.query)) await takeTurn(app, room);
  let spent = 0;
  const justSeen = new Set<Edition>();
  for (const [key, room] of [...rooms]) {
    if (spent >= SIDE_ROOMS_MS) return;
    if (isFrontPage(room.query) || rooms.get(key) !== room) continue;
    const last = room.edition?.deref();
    if (last && justSeen.has(last) && !room.hasNewcomers) continue;
    rooms.delete(key);
    rooms.set(key, room);
    spent += await takeTurn(app, room);
    const seen = room.edition?.deref();
    if (seen) justSeen.add(seen);
  }
}

function beat(app: App): void {
  const live = roomsOf(app);
  const startedAt = performance.now();
  live.isBeating = live.rooms.size > 0;
  if (!live.isBeating) return;
  void updateRooms(app, live.rooms).then(() => {
    setTimeout(() => beat(app), Math.max(BEAT_MS / 5, startedAt + BEAT_MS - performance.now())).unref();
  });
}

/** Sends this page of the scoreboard on the stream, and then whatever changes on it. */
export function watchBoard(
  app: App,
  wanted: Pick<Room, 'contestId' | 'audience' | 'query'>,
  stream: Stream,
  founder: Founder | null,
): void {
  const { rooms, isBeating } = roomsOf(app);
  const { language } = stream;
  const key = JSON.stringify([wanted, language.code]);
  const room = rooms.get(key) ?? {
    ...wanted,
    language,
    watchers: new Set(),
    shown: null,
    edition: null,
    hasNewcomers: true,
  };
  const watcher = { stream, founder, own: null, isNew: true };
  room.watchers.add(watcher);
  room.hasNewcomers = true;
  rooms.set(key, room);
  stream.response.once('close', () => {
    room.watchers.delete(watcher);
    if (room.watchers.size === 0) rooms.delete(key);
  });
  if (!isBeating) beat(app);
}
