import { LRUCache } from 'lru-cache';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { boardState } from './board-state.ts';
import { maskFor } from './mask.ts';
import type { Standings } from './standings.ts';

// After a rejudge or an extension, a large contest's standings take seconds to read afresh. Those from before stand in.

/** From its last showing. */
const STAND_IN_MS = 20_000;

/** By shape. */
const standInsOf = perApp(
  () => new LRUCache<string, Standings>({ ttl: STAND_IN_MS, ttlAutopurge: true, updateAgeOnGet: true }),
);

/** Standings stand in only for those that have the same columns and state, and hide the same results. */
function shapeOf(app: App, { contest, audience, problems, board }: Standings): string {
  const columns = problems.map(({ id, label, verdicts }) => [id, label, verdicts ?? contest.verdicts]);
  const state = boardState(app, contest, audience);
  return JSON.stringify([
    contest.id,
    contest.rule,
    board.rule.acrossField !== undefined,
    contest.tieBreak,
    contest.aliases,
    maskFor(contest, audience),
    state,
    columns,
  ]);
}

export function keepAsStandIn(app: App, standings: Standings): void {
  if (standings.isLarge) standInsOf(app).set(shapeOf(app, standings), standings);
}

/** For when they hold what nobody may see any more. */
export const dropStandIns = (app: App): void => standInsOf(app).clear();

export const standInFor = (app: App, standings: Standings): Standings | undefined =>
  standInsOf(app).get(shapeOf(app, standings));
