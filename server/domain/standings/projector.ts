import { setImmediate as nextTurn } from 'node:timers/promises';
import type { App } from '../../base/app.ts';
import { oneSliceOf } from '../../base/in-slices.ts';
import { contestantIds, findContestant } from '../contests/contestants.ts';
import type { Audience } from './mask.ts';
import { recalculating, untilEffectsApplied } from './recalculating.ts';
import { isRankedUnder, type NewRow, type OwnCells, Standings, termsOf } from './standings.ts';
import { basisOf, findStoredCells, type Generation, storeCells } from './stored-cells.ts';

/**
 * Keeps one board up to date with the change log. It works in passes, each a few milliseconds at a time, and only when a
 * reader asks. After a change to the contest's terms it builds the next generation beside the old one.
 */
export class Projector {
  /** The last generation that had every contestant's row. */
  private complete: Generation | null = null;
  private newest: Generation | null = null;
  private mayHaveNewTerms = true;
  /** The contestants whose rows in the newest generation are out of date. */
  private outdated = new Set<number>();
  private pass: Promise<void> | null = null;

  constructor(
    private readonly app: App,
    private readonly contestId: number,
    private readonly audience: Audience,
  ) {}

  onContestChange(): void {
    this.mayHaveNewTerms = true;
  }

  onContestantChange(contestantId: number): void {
    this.outdated.add(contestantId);
  }

  /** The standings that can be shown at once, those that are being worked towards, and how many rows that takes. */
  progress(): { complete: Standings | null; newest: Standings; rowsLeft: number } {
    const newest = this.newestGeneration().standings;
    return { complete: this.complete?.standings ?? null, newest, rowsLeft: this.outdated.size };
  }

  /** Resolves with all changes until now. Later changes are left for the next pass, or it might never end. */
  async catchUp(): Promise<Standings> {
    // A pass that is under way may have begun before the caller's own change.
    if (this.pass) await this.pass;
    for (;;) {
      const generation = this.newestGeneration();
      if (generation !== this.complete || this.outdated.size > 0) {
        this.pass ??= this.makePass(generation).finally(() => {
          this.pass = null;
        });
      }
      if (this.pass) await this.pass;
      if (this.complete === this.newestGeneration()) return this.complete.standings;
    }
  }

  private newestGeneration(): Generation {
    if (this.newest && !this.mayHaveNewTerms) return this.newest;
    const terms = termsOf(this.app, this.contestId);
    const basis = basisOf(terms);
    this.mayHaveNewTerms = false;
    if (basis === this.newest?.basis) return this.newest;
    this.newest = { standings: new Standings(this.app, terms, this.audience), basis };
    this.outdated = new Set(contestantIds(this.app, this.contestId));
    return this.newest;
  }

  /** Gives up as soon as a newer generation is due. */
  private async makePass(generation: Generation): Promise<void> {
    const { standings } = generation;
    const isShown = generation === this.complete;
    if (!isShown && !(await untilEffectsApplied(this.app, this.contestId))) throw recalculating();
    // Where each row moves every other, a reader who came between two slices would have the whole board scored again.
    const placesAtTheEnd = isShown && standings.board.rule.acrossField !== undefined;
    const queue = [...this.outdated];
    const rows = new Map<number, NewRow | null>();
    const placeRows = (): void => {
      for (const [contestantId, row] of rows) standings.place(contestantId, row);
      rows.clear();
    };
    try {
      while (generation === this.newestGeneration()) {
        this.readSlice(generation, queue, rows);
        if (queue.length === 0) break;
        if (!placesAtTheEnd) placeRows();
        await nextTurn();
      }
    } finally {
      placeRows();
    }
    standings.board.settle();
    if (generation === this.newest) this.complete = generation;
  }

  /** Adds the next few contestants' rows to `rows`, with null for those who have none. */
  private readSlice(generation: Generation, queue: number[], rows: Map<number, NewRow | null>): void {
    const { standings } = generation;
    const workedOut = new Map<number, OwnCells>();
    for (const id of oneSliceOf(queue)) {
      const contestant = findContestant(this.app, id);
      if (contestant && isRankedUnder(standings.board.rule, contestant)) {
        const stored = findStoredCells(this.app, generation, id);
        const own = stored ?? standings.readCells(contestant);
        if (!stored) workedOut.set(id, own);
        rows.set(id, { entrant: standings.entrantOf(contestant), ...own });
      } else rows.set(id, null);
      this.outdated.delete(id);
    }
    storeCells(this.app, generation, workedOut);
  }
}
