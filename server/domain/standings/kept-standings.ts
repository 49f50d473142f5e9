import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { countContestants } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { eventsOf } from '../events.ts';
import { addHold, isHeld, isReleasedSoon, recalculating } from './holds.ts';
import type { Audience } from './mask.ts';
import { isHeldBack } from './mask.ts';
import { keepAsStandIn, standInFor } from './stand-ins.ts';
import { MANY_ROWS, Standings } from './standings.ts';

/** In rows. The least recently used standings make room, and a board counts as no more than 100,000. */
const ROOM = { total: 250_000, least: 1000, most: 100_000 };
const STORE_EVERY_MS = 15_000;
const AUDIENCES: Audience[] = ['public', 'staff'];

const keptOf = perApp((app) => {
  const kept = new LRUCache<string, Standings>({
    maxSize: ROOM.total,
    sizeCalculation: ({ contest }) => Math.min(ROOM.most, ROOM.least + countContestants(app, contest.id)),
    dispose(standings, _key, reason) {
      if (standings.retire() && reason === 'delete') keepAsStandIn(app, standings);
    },
  });
  const markStale = (
    { contestId, contestantId }: { contestId: number; contestantId: number },
    problemId: number | null = null,
  ): void => {
    for (const audience of AUDIENCES) kept.peek(`${contestId} ${audience}`)?.markStale(contestantId, problemId);
  };
  const drop = ({ contestId }: { contestId: number }): void => {
    for (const audience of AUDIENCES) kept.delete(`${contestId} ${audience}`);
  };
  // First, so that no other listener reads standings that have not yet heard of the change.
  eventsOf(app)
    .prependListener('submission', (whose) => markStale(whose, whose.problemId))
    .prependListener('contestant', markStale);
  eventsOf(app).prependListener('contest', drop);
  return kept;
});

/** As they are, which may be behind. Where nothing is hidden, both audiences share one board. */
function keptStandings(app: App, contestId: number, wanted: Audience): Standings {
  const contest = contestById(app, contestId);
  const differs = contest.aliases || isHeldBack(app, contest);
  const audience = differs ? wanted : 'staff';
  const [kept, key] = [keptOf(app), `${contestId} ${audience}`];
  let standings = kept.get(key);
  if (!standings) {
    standings = new Standings(app, contest, audience);
    kept.set(key, standings);
  }
  return standings;
}

/** For a change that takes several transactions. The contest's standings are dropped, and none are read until it is done. */
export function holdStandings(app: App, contestId: number, done: Promise<void>): void {
  addHold(app, contestId, done);
  for (const audience of AUDIENCES) keptOf(app).delete(`${contestId} ${audience}`);
}

/** Refuses, rather than wait, while a change that holds them cannot be written. */
export async function standingsOf(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  while (isHeld(app, contestId)) if (!(await isReleasedSoon(app, contestId))) throw recalculating();
  const standings = keptStandings(app, contestId, wanted);
  await standings.catchUp();
  // They may have been dropped meanwhile, or a first final value may have parted the audiences.
  return standings === keptStandings(app, contestId, wanted) ? standings : standingsOf(app, contestId, wanted);
}

function catchUpUnawaited(app: App, standings: Standings): void {
  if (isHeld(app, standings.contest.id)) return;
  standings.catchUp().catch((error: unknown) => app.log.error({ err: error }, 'Standings could not be read'));
}

/** For scripts, which ask again and again. Under overload, or a rule across the field, they may be a moment behind. */
export async function recentStandings(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  const standings = keptStandings(app, contestId, wanted);
  const mayRest = standings.isFarBehind || standings.board.rule.acrossField;
  return mayRest && performance.now() < standings.restsUntil ? standings : standingsOf(app, contestId, wanted);
}

/** For pages. Those that are far behind are not waited for, as a live stream brings what they lack. */
async function standingsAtHand(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  const standings = keptStandings(app, contestId, wanted);
  if (performance.now() < standings.restsUntil) return standings;
  if (!standings.isFarBehind) return standingsOf(app, contestId, wanted);
  if (!standings.isCatchingUp) catchUpUnawaited(app, standings);
  return standings;
}

/** Those at hand, unless they are still being read afresh. */
export function standingsIfWhole(app: App, contestId: number, wanted: Audience): Promise<Standings> | null {
  const standings = keptStandings(app, contestId, wanted);
  if (standings.isWhole) return standingsAtHand(app, contestId, wanted);
  if (!standings.isCatchingUp) catchUpUnawaited(app, standings);
  return null;
}

/** For what is only an aside on its page, and must not keep that waiting. */
export function standingsIfQuick(app: App, contestId: number, wanted: Audience): Promise<Standings> | null {
  const isQuick = keptStandings(app, contestId, wanted).isWhole || countContestants(app, contestId) < MANY_ROWS;
  return (isQuick ? standingsAtHand : standingsIfWhole)(app, contestId, wanted);
}

/** It may give a stand-in, or a large board as it was a moment ago, so it is only for a page whose live stream then brings it up to date. */
export async function standingsToShow(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  const standings = keptStandings(app, contestId, wanted);
  if (standings.isWhole && standings.hasJustCaughtUp) return standings;
  const standIn = standings.isWhole ? undefined : standInFor(app, standings);
  return standIn ? (standingsIfWhole(app, contestId, wanted) ?? standIn) : standingsAtHand(app, contestId, wanted);
}

async function storeAll(app: App, stopping: AbortSignal): Promise<void> {
  try {
    for (const standings of [...keptOf(app).values()])
      if (standings.isWhole && standings.isLarge) await standings.store(stopping);
  } catch (error) {
    app.log.warn({ err: error }, 'The standings could not be stored for the next start');
  }
}

/** Stores large boards every little while. The returned function does so a last time. */
export function keepStandingsStored(app: App): () => Promise<void> {
  const [oneAtATime, stopping] = [pLimit(1), new AbortController()];
  const timer = setInterval(() => oneAtATime.activeCount || oneAtATime(storeAll, app, stopping.signal), STORE_EVERY_MS);
  return () => {
    clearInterval(timer);
    stopping.abort();
    return oneAtATime(storeAll, app, stopping.signal);
  };
}
