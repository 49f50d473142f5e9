import { type Judge, perJudge } from '../../base/judge.ts';
import { boardState } from '../../web/scoreboard/board-view.ts';
import { contestById } from '../contests/contests.ts';
import { hiddenFrom, type Sight } from './freeze.ts';
import { Standings } from './standings.ts';

/** Beyond this many contests, the standings of those that nobody is looking at are let go. */
const MOST_KEPT = 16;
const IDLE_MS = 10_000;
/** Fewer than this are read afresh in a moment, and need no stand-in. */
const MANY_ROWS = 300;
const STAND_IN_MS = 20_000;

const keptOf = perJudge((judge) => {
  const kept = new Map<number, Map<Sight, Standings>>();
  const markStale = ({ contestId, userId }: { contestId: number; userId: number }): void => {
    for (const standings of kept.get(contestId)?.values() ?? []) standings.markStale(userId);
  };
  const drop = ({ contestId }: { contestId: number }): void => {
    for (const standings of kept.get(contestId)?.values() ?? []) {
      if (standings.retire() && standings.board.rows.length >= MANY_ROWS) keepAsStandIn(judge, standings);
    }
    kept.delete(contestId);
  };
  // First, so that no other listener reads standings that have not yet heard of the change.
  judge.events.prependListener('submission', markStale).prependListener('contestant', markStale);
  judge.events.prependListener('contest', drop);
  return kept;
});

function keptStandings(judge: Judge, contestId: number, wanted: Sight): Standings {
  const kept = keptOf(judge);
  const sights = kept.get(contestId) ?? new Map<Sight, Standings>();
  // Setting it anew keeps the map in order of last use.
  kept.delete(contestId);
  kept.set(contestId, sights);
  for (const [oldest, unused] of [...kept].slice(0, -MOST_KEPT)) {
    if ([...unused.values()].every(({ usedAt }) => usedAt < performance.now() - IDLE_MS)) kept.delete(oldest);
  }

  const contest = sights.values().next().value?.contest ?? contestById(judge, contestId);
  const sight = Number.isFinite(hiddenFrom(contest, wanted)) ? 'public' : 'full';
  const standings = sights.get(sight) ?? new Standings(judge, contest, sight);
  standings.usedAt = performance.now();
  sights.set(sight, standings);
  return standings;
}

export async function standingsOf(judge: Judge, contestId: number, wanted: Sight): Promise<Standings> {
  const standings = keptStandings(judge, contestId, wanted);
  await standings.catchUp();
  const isCurrent = keptOf(judge).get(contestId)?.get(standings.sight) === standings;
  return isCurrent ? standings : standingsOf(judge, contestId, wanted);
}

/** The standings, unless they are still being read afresh. */
export function standingsIfWhole(judge: Judge, contestId: number, wanted: Sight): Promise<Standings> | null {
  const { isWhole } = keptStandings(judge, contestId, wanted);
  const standings = standingsOf(judge, contestId, wanted);
  if (isWhole) return standings;
  standings.catch((error: unknown) => judge.log.error({ err: error }, 'Standings could not be read'));
  return null;
}

const standInsOf = perJudge(() => new Map<string, Standings>());

/** Standings stand in only for those that have the same columns and state, and hide the same results. */
function shapeOf(judge: Judge, { contest, sight, problems }: Standings): string {
  const columns = problems.map(({ id, label }) => [id, label]);
  return JSON.stringify([
    contest.id,
    contest.rule,
    contest.startAt,
    hiddenFrom(contest, sight),
    boardState(judge, contest, sight),
    columns,
  ]);
}

function keepAsStandIn(judge: Judge, standings: Standings): void {
  const [standIns, shape] = [standInsOf(judge), shapeOf(judge, standings)];
  standIns.set(shape, standings);
  setTimeout(() => standIns.get(shape) === standings && standIns.delete(shape), STAND_IN_MS).unref();
}

/**
 * After a rejudge or an extension, a large contest's standings take seconds to read afresh. Meanwhile this gives those
 * from just before, so it is only for a page whose live stream then brings it up to date.
 */
export async function standingsToShow(judge: Judge, contestId: number, wanted: Sight): Promise<Standings> {
  const standings = keptStandings(judge, contestId, wanted);
  const standIn = standings.isWhole ? undefined : standInsOf(judge).get(shapeOf(judge, standings));
  return standIn ? (standingsIfWhole(judge, contestId, wanted) ?? standIn) : standingsOf(judge, contestId, wanted);
}
