// Each board's cells are kept in SQLite, so that a start need not work them out from every submission. An entry of the
// change log deletes its contestant's cells, in the same transaction.

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../common/package-root.ts';
import type { App } from '../../base/app.ts';
import type { Cell } from './rule.ts';
import type { OwnCells, Standings, Terms } from './standings.ts';

/** Identifies the build of the code. Read at start-up, since another may be built while this one runs. */
const BUILD = readFileSync(join(packageRoot, 'dist/.built'), 'utf8');

/** A build of a board. Any change to the contest's terms begins another. */
export interface Generation {
  standings: Standings;
  /** The result of `basisOf`. Stored cells are used only by a generation with the same basis. */
  basis: string;
}

export function basisOf({ contest, problems, facts }: Terms): string {
  const required = facts.map(({ requiredOfAll }) => [...requiredOfAll]);
  return hash('sha1', JSON.stringify([BUILD, contest, problems, required]), 'base64url');
}

export function findStoredCells({ db }: App, { standings, basis }: Generation, contestantId: number): OwnCells | null {
  const sql = 'SELECT cells FROM stored_cells WHERE contestant_id = ? AND audience = ? AND basis = ?';
  const [text] = db.column<string>(sql, contestantId, standings.audience, basis);
  if (!text) return null;
  const own: OwnCells = JSON.parse(text);
  for (const cells of [own.cells, own.provisional ?? []])
    cells.forEach((cell, index) => {
      if (!cell?.standing) return;
      // JSON has no NaN, and stores it as null.
      const values = cell.standing.values.map((value) => value ?? Number.NaN);
      Object.assign(cell.standing, { facts: standings.facts[index], values });
    });
  return own;
}

const withoutFacts = (cell: Cell | null): object | null =>
  cell?.standing ? { ...cell, standing: { ...cell.standing, facts: null } } : cell;

/** Await nothing between computing the cells and this call. Storing may fail, as no board depends on it. */
export function storeCells(app: App, { standings, basis }: Generation, byContestant: Map<number, OwnCells>): void {
  if (byContestant.size === 0) return;
  const sql = 'REPLACE INTO stored_cells (contestant_id, audience, basis, cells) VALUES (?, ?, ?, ?)';
  try {
    app.db.transactionWithoutSync(() => {
      for (const [id, { cells, provisional }] of byContestant) {
        const own = { cells: cells.map(withoutFacts), provisional: provisional?.map(withoutFacts) ?? null };
        app.db.run(sql, id, standings.audience, basis, JSON.stringify(own));
      }
    });
  } catch (error) {
    app.log.debug({ err: error }, 'Cells could not be stored for the next start');
  }
}
