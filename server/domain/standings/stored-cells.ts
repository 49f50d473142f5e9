// A large contest's cells, in SQLite. Triggers delete a contestant's in the transaction that changes their history.

import { hash } from 'node:crypto';
import { buildId } from '../../../common/package-root.ts';
import type { App } from '../../base/app.ts';
import type { Row } from './board.ts';
import type { Cell } from './rule.ts';
import type { Standings } from './standings.ts';

export interface OwnCells {
  cells: Row['cells'];
  /** By public values, once final ones have been released. */
  provisional: Row['cells'] | null;
}

type Inputs = Pick<Standings, 'contest' | 'audience' | 'problems' | 'facts'>;

const withoutFacts = (cell: Cell | null): object | null =>
  cell?.standing ? { ...cell, standing: { ...cell.standing, facts: null } } : cell;

/** Those of one board. Any that were worked out from other settings, or by another build, are passed over. */
export class StoredCells {
  private readonly key: { audience: string; basis: string };

  constructor(
    private readonly app: App,
    private readonly inputs: Inputs,
  ) {
    const { contest, audience, problems, facts } = inputs;
    const basis = JSON.stringify([buildId(), contest, problems, facts.map(({ requiredOfAll }) => [...requiredOfAll])]);
    this.key = { audience, basis: hash('sha1', basis, 'base64url') };
  }

  /** By contestant, for those who have any. */
  read(contestantIds: number[]): Map<number, OwnCells> {
    const sql = `SELECT contestant_id AS id, cells FROM json_each(@ids) CROSS JOIN stored_cells ON contestant_id = value
      WHERE audience = @audience AND basis = @basis`;
    const rows = this.app.db.all<{ id: number; cells: string }>(sql, {
      ids: JSON.stringify(contestantIds),
      ...this.key,
    });
    return new Map(rows.map(({ id, cells }) => [id, this.revived(cells)]));
  }

  lacking(contestantIds: number[]): number[] {
    const sql = `SELECT value FROM json_each(@ids)
      WHERE NOT EXISTS (SELECT 1 FROM stored_cells WHERE contestant_id = value AND audience = @audience AND basis = @basis)`;
    return this.app.db.column(sql, { ids: JSON.stringify(contestantIds), ...this.key });
  }

  write(contestantId: number, { cells, provisional }: OwnCells): void {
    const text = JSON.stringify({
      cells: cells.map(withoutFacts),
      provisional: provisional?.map(withoutFacts) ?? null,
    });
    const sql = `INSERT OR REPLACE INTO stored_cells (contestant_id, audience, basis, cells)
      VALUES (@contestantId, @audience, @basis, @text)`;
    this.app.db.run(sql, { contestantId, text, ...this.key });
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
