// A large contest's cells, in SQLite. Triggers delete a contestant's in the transaction that changes their history.

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../../common/package-root.ts';
import type { App } from '../../base/app.ts';
import { inBatches, inSlices } from '../../base/in-slices.ts';
import { type Contestant, findContestants } from '../contests/contestants.ts';
import type { Row } from './board.ts';
import type { Cell } from './rule.ts';
import type { Standings } from './standings.ts';

/** It differs for any change to the code. It is read at the start, as another may be built while this one runs. */
const BUILD = readFileSync(join(packageRoot, 'dist/.built'), 'utf8');

const AT_ONCE = { restored: 200, stored: 50 };
/** Storing is in no hurry until a stop, and takes a tenth of the thread at most. */
const REST_FACTOR = 9;

export interface OwnCells {
  cells: Row['cells'];
  /** By public values, once final ones have been released. */
  provisional: Row['cells'] | null;
}

type Inputs = Pick<Standings, 'contest' | 'audience' | 'problems' | 'facts'>;

const withoutFacts = (cell: Cell | null): object | null =>
  cell?.standing ? { ...cell, standing: { ...cell.standing, facts: null } } : cell;

const written = ({ cells, provisional }: OwnCells): string =>
  JSON.stringify({ cells: cells.map(withoutFacts), provisional: provisional?.map(withoutFacts) ?? null });

const IS_STORED = 'contestant_id = value AND audience = @audience AND basis = @basis';
const FOUND = `SELECT contestant_id AS id, cells FROM json_each(@ids) CROSS JOIN stored_cells WHERE ${IS_STORED}`;
const LACKING = `SELECT value FROM json_each(@ids) WHERE NOT EXISTS (SELECT 1 FROM stored_cells WHERE ${IS_STORED})`;
const STORE =
  'REPLACE INTO stored_cells (contestant_id, audience, basis, cells) VALUES (@id, @audience, @basis, @cells)';

/** Those of one board. Any that were worked out from other settings, or by another build, are passed over. */
export class StoredCells {
  private readonly key: { audience: string; basis: string };

  constructor(
    private readonly app: App,
    private readonly inputs: Inputs,
  ) {
    const { contest, audience, problems, facts } = inputs;
    const basis = JSON.stringify([BUILD, contest, problems, facts.map(({ requiredOfAll }) => [...requiredOfAll])]);
    this.key = { audience, basis: hash('sha1', basis, 'base64url') };
  }

  /** A batch is read and handed over in one go, so that no change can come between. */
  restore(contestantIds: number[], take: (contestant: Contestant, own: OwnCells) => void): Promise<void> {
    return inSlices(inBatches(contestantIds, AT_ONCE.restored), (ids) => {
      const rows = this.app.db.all<{ id: number; cells: string }>(FOUND, { ids: JSON.stringify(ids), ...this.key });
      const found = new Map(rows.map(({ id, cells }) => [id, cells]));
      for (const contestant of findContestants(this.app, [...found.keys()]))
        take(contestant, this.revived(found.get(contestant.id) as string));
    });
  }

  /** Of those who have none stored. */
  async store(
    contestantIds: number[],
    cellsOf: (contestantId: number) => OwnCells | null,
    stopping: AbortSignal,
  ): Promise<void> {
    const { db } = this.app;
    const storeSome = (ids: number[]): void => {
      for (const id of db.column<number>(LACKING, { ids: JSON.stringify(ids), ...this.key })) {
        const own = cellsOf(id);
        if (own) db.run(STORE, { id, cells: written(own), ...this.key });
      }
    };
    for (const ids of inBatches(contestantIds, AT_ONCE.stored)) {
      const startedAt = performance.now();
      // Not a shared transaction, in which a change could come first and be heard of only afterwards.
      db.transactionWithoutSync(() => storeSome(ids));
      if (!stopping.aborted) await sleep(REST_FACTOR * (performance.now() - startedAt));
    }
  }

  private revived(text: string): OwnCells {
    const own: OwnCells = JSON.parse(text);
    for (const cells of [own.cells, own.provisional ?? []])
      cells.forEach((cell, index) => {
        if (!cell?.standing) return;
        // JSON has no NaN.
        const values = cell.standing.values.map((value) => value ?? Number.NaN);
        Object.assign(cell.standing, { facts: this.inputs.facts[index], values });
      });
    return own;
  }
}
