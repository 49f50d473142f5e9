import { type App, perApp } from '../../base/app.ts';
import { boardState } from '../../web/scoreboard/board-view.ts';
import { contestById } from '../contests/contests.ts';
import { type Audience, hiddenFrom } from './freeze.ts';
import { Standings } from './standings.ts';

/** Beyond this many contests, the standings of those that nobody is looking at are let go. */
const MOST_KEPT = 16;
const IDLE_MS = 10_000;
/** Fewer than this are read afresh in a moment, and need no stand-in. */
const MANY_ROWS = 300;
const STAND_IN_MS = 20_000;

const keptOf = perApp((app) => {
  const kept = new Map<number, Map<Audience, Standings>>();
  const markStale = ({ contestId, userId }: { contestId: number; userId: number }): void => {
    for (const standings of kept.get(contestId)?.values() ?? []) standings.markStale(userId);
  };
  const drop = ({ contestId }: { contestId: number }): void => {
    for (const standings of kept.get(contestId)?.values() ?? []) {
      if (standings.retire() && standings.board.rows.length >= MANY_ROWS) keepAsStandIn(app, standings);
    }
    kept.delete(contestId);
  };
  // First, so that no other listener reads standings that have not yet heard of the change.
  app.events.prependListener('submission', markStale).prependListener('contestant', markStale);
  app.events.prependListener('contest', drop);
  return kept;
});

function keptStandings(app: App, contestId: number, wanted: Audience): Standings {
  const kept = keptOf(app);
  const audiences = kept.get(contestId) ?? new Map<Audience, Standings>();
  // Setting it anew keeps the map in order of last use.
  kept.delete(contestId);
  kept.set(contestId, audiences);
  for (const [oldest, unused] of [...kept].slice(0, -MOST_KEPT)) {
    if ([...unused.values()].every(({ usedAt }) => usedAt < performance.now() - IDLE_MS)) kept.delete(oldest);
  }

  const contest = audiences.values().next().value?.contest ?? contestById(app, contestId);
  const audience = Number.isFinite(hiddenFrom(contest, wanted)) ? 'public' : 'full';
  const standings = audiences.get(audience) ?? new Standings(app, contest, audience);
  standings.usedAt = performance.now();
  audiences.set(audience, standings);
  return standings;
}

export async function standingsOf(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  const standings = keptStandings(app, contestId, wanted);
  await standings.catchUp();
  const isCurrent = keptOf(app).get(contestId)?.get(standings.audience) === standings;
  return isCurrent ? standings : standingsOf(app, contestId, wanted);
}

/** The standings, unless they are still being read afresh. */
export function standingsIfWhole(app: App, contestId: number, wanted: Audience): Promise<Standings> | null {
  const { isWhole } = keptStandings(app, contestId, wanted);
  const standings = standingsOf(app, contestId, wanted);
  if (isWhole) return standings;
  standings.catch((error: unknown) => app.log.error({ err: error }, 'Standings could not be read'));
  return null;
}

const standInsOf = perApp(() => new Map<string, Standings>());

/** Standings stand in only for those that have the same columns and state, and hide the same results. */
function shapeOf(app: App, { contest, audience, problems }: Standings): string {
  const columns = problems.map(({ id, label }) => [id, label]);
  return JSON.stringify([
    contest.id,
    contest.rule,
    contest.startAt,
    hiddenFrom(contest, audience),
    boardState(app, contest, audience),
    columns,
  ]);
}

function keepAsStandIn(app: App, standings: Standings): void {
  const [standIns, shape] = [standInsOf(app), shapeOf(app, standings)];
  standIns.set(shape, standings);
  setTimeout(() => standIns.get(shape) === standings && standIns.delete(shape), STAND_IN_MS).unref();
}

/**
 * After a rejudge or an extension, a large contest's standings take seconds to read afresh. Meanwhile this gives those
 * from just before, so it is only for a page whose live stream then brings it up to date.
 */
export async function standingsToShow(app: App, contestId: number, wanted: Audience): Promise<Standings> {
  const standings = keptStandings(app, contestId, wanted);
  const standIn = standings.isWhole ? undefined : standInsOf(app).get(shapeOf(app, standings));
  return standIn ? (standingsIfWhole(app, contestId, wanted) ?? standIn) : standingsOf(app, contestId, wanted);
}
