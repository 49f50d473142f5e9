import { createReadStream, existsSync, renameSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { LRUCache } from 'lru-cache';
import { version } from '../../../common/package-root.ts';
import type { App } from '../../base/app.ts';
import { perApp } from '../../base/app.ts';
import { findContestById } from '../contests/contests.ts';
import type { Board } from './board.ts';
import { boardState } from './board-state.ts';
import type { Audience } from './mask.ts';
import { maskFor } from './mask.ts';
import type { Cell } from './rule.ts';
import { Standings } from './standings.ts';

// After a rejudge, an extension or a start, a large contest's standings take seconds to read afresh. Those from before stand in.

/** Fewer than this are read afresh in a moment. */
export const MANY_ROWS = 300;
/** From its last showing. */
const STAND_IN_MS = 20_000;
const SAVED = 'standings.ndjson';

const standInsOf = perApp(() => ({
  byShape: new LRUCache<string, Standings>({ ttl: STAND_IN_MS, ttlAutopurge: true, updateAgeOnGet: true }),
  loaded: Promise.resolve(),
}));

/** Standings stand in only for those that have the same columns and state, and hide the same results. */
function shapeOf(app: App, { contest, audience, problems }: Standings): string {
  const columns = problems.map(({ id, label, verdicts }) => [id, label, verdicts ?? contest.verdicts]);
  const state = boardState(app, contest, audience);
  return JSON.stringify([
    version,
    contest.id,
    contest.rule,
    contest.tieBreak,
    contest.aliases,
    maskFor(contest, audience),
    state,
    columns,
  ]);
}

const isLarge = ({ board }: Standings): boolean => board.rows.length >= MANY_ROWS;

export function keepAsStandIn(app: App, standings: Standings): void {
  if (isLarge(standings)) standInsOf(app).byShape.set(shapeOf(app, standings), standings);
}

/** For when they hold what nobody may see any more. */
export function dropStandIns(app: App): void {
  const standIns = standInsOf(app);
  standIns.loaded = standIns.loaded.then(() => standIns.byShape.clear());
}

export async function standInFor(app: App, standings: Standings): Promise<Standings | undefined> {
  await standInsOf(app).loaded;
  return standInsOf(app).byShape.get(shapeOf(app, standings));
}

type SavedLine = { shape: string; contestId: number; audience: Audience } | Parameters<Board['set']>[];

function* linesOf(app: App, all: Standings[]): Iterable<string> {
  const withoutFacts = (cell: Cell | null): object | null =>
    cell?.standing ? { ...cell, standing: { ...cell.standing, facts: null } } : cell;
  for (const standings of all) {
    const { contest, audience, board } = standings;
    yield `${JSON.stringify({ shape: shapeOf(app, standings), contestId: contest.id, audience })}\n`;
    for (let from = 0; from < board.rows.length; from += MANY_ROWS) {
      const rows = board.rows.slice(from, from + MANY_ROWS);
      yield `${JSON.stringify(rows.map(({ cells: _, ownCells, ...entrant }) => [entrant, ownCells.map(withoutFacts)]))}\n`;
    }
  }
}

/** At a stop. The file lasts only until the next start, and nothing is lost without it. */
export async function saveStandIns(app: App, all: Standings[]): Promise<void> {
  const [large, draft] = [all.filter(isLarge), join(app.blobs.temporaryFolder, SAVED)];
  if (large.length === 0) return;
  await writeFile(draft, linesOf(app, large), { flush: true });
  renameSync(draft, join(app.settings.dataFolder, SAVED));
}

function restoreRow({ board, facts }: Standings, ...[entrant, cells]: Parameters<Board['set']>): void {
  cells.forEach((cell, index) => {
    const values = cell?.standing?.values.map((value) => value ?? Number.NaN);
    if (cell?.standing) Object.assign(cell.standing, { facts: facts[index], values });
  });
  board.set(entrant, cells);
}

async function load(app: App, path: string): Promise<void> {
  const loaded = new Map<string, Standings>();
  let standings: Standings | undefined;
  for await (const text of createInterface({ input: createReadStream(path, { highWaterMark: 2 ** 19 }) })) {
    const line: SavedLine = JSON.parse(text);
    if (!Array.isArray(line)) {
      const contest = findContestById(app, line.contestId);
      standings = contest && new Standings(app, contest, line.audience);
      if (standings && shapeOf(app, standings) === line.shape) loaded.set(line.shape, standings);
      else standings = undefined;
    } else for (const row of line) if (standings) restoreRow(standings, ...row);
  }
  for (const [shape, one] of loaded) standInsOf(app).byShape.set(shape, one);
}

export function loadStandIns(app: App): void {
  const [saved, taken] = [join(app.settings.dataFolder, SAVED), join(app.blobs.temporaryFolder, SAVED)];
  if (!existsSync(saved)) return;
  renameSync(saved, taken);
  standInsOf(app).loaded = load(app, taken)
    .finally(() => rm(taken))
    .catch((error: unknown) => app.log.warn({ err: error }, 'The saved standings could not be read'));
}
