import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type App, perApp } from '../../base/app.ts';
import { Refusal } from '../../base/refusal.ts';
import { invalidateOnChanges } from '../changes.ts';
import { countContestants } from '../contests/contestants.ts';
import { contestById } from '../contests/contests.ts';
import { boardState } from './board-state.ts';
import { type Audience, isHeldBack, maskFor } from './mask.ts';
import { Projector } from './projector.ts';
import { hasOwedEffects, recalculating } from './recalculating.ts';
import type { Standings } from './standings.ts';

/** How fresh a reader needs its standings. A small board is up to date for every reader. */
export type Freshness =
  /** With every change until now, however long that takes. For the API, exports and previews. */
  | 'latest'
  /** A large board may be a moment behind, for a page whose live stream then brings it up to date. */
  | 'recent'
  /** Like `recent`, but gives null rather than wait or refuse. For minor parts of a page. */
  | 'if-ready';

/** A board with fewer rows than this is quick to compute. */
const LARGE_FROM_ROWS = 1000;
/** A page waits for a large board to catch up on at most this many rows. */
const MAX_ROWS_AWAITED = 200;
/** Pages begin the passes over a large board this far apart, so that many verdicts share one pass and one drawing. */
const PAUSE_MS = 400;
/** The cache's limits, in rows. The least recently used boards are evicted. */
const ROOM = { total: 250_000, min: 1000, max: 100_000 };

const keyOf = (contestId: number, audience: Audience): string => `${contestId} ${audience}`;

const projectorsOf = perApp((app) => {
  const projectors = new LRUCache<string, Projector>({ maxSize: ROOM.total });
  invalidateOnChanges(app, (changes) => {
    for (const { kind, contestId, contestantId } of changes) {
      if (kind === 'erasure') projectors.clear();
      for (const audience of ['public', 'staff'] as const) {
        const projector = projectors.peek(keyOf(contestId, audience));
        if (kind === 'contest') projector?.onContestChange();
        else if (contestantId) projector?.onContestantChange(contestantId);
      }
    }
  });
  return projectors;
});

/** Where nothing is hidden from the public, both audiences share one board. */
function projectorFor(app: App, contestId: number, wanted: Audience): Projector {
  const contest = contestById(app, contestId);
  const audience = contest.aliases || isHeldBack(app, contest) ? wanted : 'staff';
  const projectors = projectorsOf(app);
  const known = projectors.get(keyOf(contestId, audience));
  if (known) return known;
  const projector = new Projector(app, contestId, audience);
  const size = Math.min(ROOM.max, ROOM.min + countContestants(app, contestId));
  projectors.set(keyOf(contestId, audience), projector, { size });
  return projector;
}

/** An old generation is shown only in the place of one that has the same columns and state, and hides the same results. */
function appearanceOf(app: App, { contest, audience, problems, board }: Standings): string {
  const columns = problems.map(({ id, label, verdicts }) => [id, label, verdicts ?? contest.verdicts]);
  const ranking = [contest.rule, contest.tieBreak, board.rule.acrossField !== undefined];
  const hidden = [contest.aliases, maskFor(contest, audience), boardState(app, contest, audience)];
  return JSON.stringify([columns, ranking, hidden]);
}

/** The projectors whose latest pass for pages is under way, or has only just ended. */
const busy = new WeakSet<Projector>();

function catchUpForPages(app: App, projector: Projector): Promise<unknown> | null {
  if (busy.has(projector)) return null;
  busy.add(projector);
  const pass = projector.catchUp().catch((error: unknown) => {
    if (!(error instanceof Refusal)) app.log.error({ err: error }, 'Standings could not be read');
  });
  void pass.then(() => sleep(PAUSE_MS, null, { ref: false })).then(() => busy.delete(projector));
  return pass;
}

async function read(app: App, projector: Projector, freshness: Freshness): Promise<Standings | null> {
  const { complete, newest, rowsLeft } = projector.progress();
  const isSmall = Math.max(rowsLeft, newest.size, complete?.size ?? 0) < LARGE_FROM_ROWS;
  if (freshness === 'latest' || (isSmall && (complete === newest || !hasOwedEffects(app, newest.contest.id))))
    return projector.catchUp();
  // Nothing will refresh the reader's own rank later, and here a few rows cost little.
  const isCheap = complete === newest && rowsLeft <= MAX_ROWS_AWAITED && !newest.board.rule.acrossField;
  if (freshness === 'if-ready' && isCheap) return projector.catchUp();
  const pass = complete === newest && rowsLeft === 0 ? null : catchUpForPages(app, projector);
  if (complete === newest) {
    if (!pass || rowsLeft > MAX_ROWS_AWAITED) return complete;
    await pass;
    return read(app, projector, freshness);
  }
  if (complete && appearanceOf(app, complete) === appearanceOf(app, newest)) return complete;
  if (freshness === 'if-ready') return null;
  if (complete) throw recalculating();
  return projector.catchUp();
}

/** The one way to read standings. It refuses with 503 while there are none that the reader may be shown. */
export function standingsOf(
  app: App,
  contestId: number,
  wanted: Audience,
  freshness: 'latest' | 'recent',
): Promise<Standings>;
export function standingsOf(
  app: App,
  contestId: number,
  wanted: Audience,
  freshness: Freshness,
): Promise<Standings | null>;
export async function standingsOf(
  app: App,
  contestId: number,
  wanted: Audience,
  freshness: Freshness,
): Promise<Standings | null> {
  const projector = projectorFor(app, contestId, wanted);
  const standings = await read(app, projector, freshness);
  // Meanwhile an account may have been erased, or staff and the public may have come to need separate boards.
  return projector === projectorFor(app, contestId, wanted)
    ? standings
    : standingsOf(app, contestId, wanted, freshness);
}
