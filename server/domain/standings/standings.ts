import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantIds, findContestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { aliasOf } from './aliases.ts';
import type { Row } from './board.ts';
import { Board } from './board.ts';
import { withoutFinalValues } from './freeze.ts';
import type { Sent, TestSetFacts } from './history.ts';
import type { Audience } from './mask.ts';
import { hasFinalRanking } from './mask.ts';
import { readHistory } from './read-history.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

export type Founder = Pick<Contestant, 'founderId' | 'username'>;

const MOST_REFRESHED_AT_ONCE = 100;
const RESTS_FROM_ROWS = 1000;
const REST_FACTOR = 30;
const LONGEST_REST_MS = 900;

/** One contest's board for one audience. A contestant's row is worked out again from SQLite whenever it may have changed. */
export class Standings {
  readonly board: Board;
  readonly problems: readonly ContestProblem[];
  /** Rises whenever the board may have changed. It also counts frozen verdicts, so it never leaves the server. */
  version = 0;
  /** Whether every contestant has been read at least once. */
  isWhole = false;
  /** Where a change moves every row, a large board rests between changes, and is behind until then. */
  restsUntil = 0;
  readonly facts: TestSetFacts[];
  /** By public values, once final ones have been released. */
  private readonly provisional: Board | null;
  private readonly stale: Set<number>;
  private catchingUp: Promise<void> | null = null;

  constructor(
    private readonly app: App,
    readonly contest: Contest,
    readonly audience: Audience,
  ) {
    this.problems = problemsOf(app, contest);
    this.facts = this.problems.map((problem) => testSetFacts(app, problem, contest));
    this.board = new Board(ruleOf(contest), this.problems.length);
    const hasMoves = contest.thawedAt !== null && hasFinalRanking(contest);
    this.provisional = hasMoves ? new Board(this.board.rule, this.problems.length) : null;
    this.stale = new Set(contestantIds(app, contest.id));
  }

  /** The row of the contestant that this account founded. */
  rowOf(founder: Founder): Row | undefined {
    return this.board.rowOf(this.namesOf(founder).username);
  }

  /** How many places the final values raised a row. Null where there are none. */
  moveOf(row: Row): number | null {
    const before = this.provisional?.rowOf(row.username);
    return before && this.provisional ? this.provisional.rankOf(before) - this.board.rankOf(row) : null;
  }

  private namesOf(founder: Founder): { username: string } {
    const isAliased = this.contest.aliases && this.audience === 'public';
    return isAliased ? aliasOf(this.app, this.contest.id, founder.founderId) : founder;
  }

  markStale(contestantId: number): void {
    this.stale.add(contestantId);
  }

  /** Ends any catching up, once these are no longer kept. Returns whether they are left complete. */
  retire(): boolean {
    const isNearlyDone = this.isWhole && this.stale.size <= MOST_REFRESHED_AT_ONCE;
    if (isNearlyDone) for (const contestantId of this.stale) this.refresh(contestantId);
    this.stale.clear();
    return isNearlyDone;
  }

  async catchUp(): Promise<void> {
    // Something may arrive just as a shared pass ends.
    while (this.stale.size > 0) {
      this.catchingUp ??= inSlices(this.stale, (contestantId) => this.refresh(contestantId)).finally(() => {
        this.catchingUp = null;
      });
      await this.catchingUp;
    }
    this.isWhole = true;
    const startedAt = performance.now();
    this.board.settle();
    const took = performance.now() - startedAt;
    if (took > 1 && this.board.rows.length >= RESTS_FROM_ROWS)
      this.restsUntil = startedAt + Math.min(LONGEST_REST_MS, took * REST_FACTOR);
  }

  private refresh(contestantId: number): void {
    const { app, contest, board } = this;
    const contestant = findContestant(app, contestantId);
    this.stale.delete(contestantId);
    this.version += 1;
    // Removing one drops the whole of these standings.
    if (!contestant) return;
    const entrant = { ...contestant, ...this.namesOf(contestant) };
    // Whoever can read the answers must not move anybody else's points.
    if (contestant.hidden || (board.rule.acrossField && may(contestant, 'see-hidden-results'))) {
      for (const one of [board, this.provisional]) one?.delete(entrant.username);
      return;
    }
    const history = readHistory(app, contest, contestant, this.audience);
    const adjustments = adjustmentsOf(app, contest, contestantId, this.audience);
    const cellsFrom = (sentTo: (problemId: number) => Sent[] | undefined): Row['cells'] =>
      this.problems.map(({ id }, index) =>
        cellOf(board.rule, sentTo(id), this.facts[index] as TestSetFacts, adjustmentsAt(adjustments, id)),
      );
    board.set(
      entrant,
      cellsFrom((id) => history.get(id)),
    );
    this.provisional?.set(
      entrant,
      cellsFrom((id) => history.get(id)?.map(withoutFinalValues)),
    );
  }
}
