import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import { contestantIds, findContestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { Board } from './board.ts';
import type { TestSetFacts } from './history.ts';
import type { Audience } from './mask.ts';
import { readHistory } from './read-history.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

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
  isRetired = false;
  /** Whether every contestant has been read at least once. */
  isWhole = false;
  /** Where a change moves every row, a large board rests between changes, and is behind until then. */
  restsUntil = 0;
  readonly facts: TestSetFacts[];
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
    this.stale = new Set(contestantIds(app, contest.id));
  }

  markStale(contestantId: number): void {
    this.stale.add(contestantId);
  }

  /** Ends any catching up, once these are no longer kept. Returns whether they are left complete. */
  retire(): boolean {
    const isNearlyDone = this.isWhole && this.stale.size <= MOST_REFRESHED_AT_ONCE;
    if (isNearlyDone) for (const contestantId of this.stale) this.refresh(contestantId);
    this.stale.clear();
    this.isRetired = true;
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
    // Whoever can read the answers must not move anybody else's points.
    if (contestant.hidden || (board.rule.acrossField && may(contestant, 'see-hidden-results'))) {
      board.delete(contestant.username);
      return;
    }
    const history = readHistory(app, contest, contestant, this.audience);
    const adjustments = adjustmentsOf(app, contest, contestantId, this.audience);
    const cells = this.problems.map(({ id }, index) =>
      cellOf(board.rule, history.get(id), this.facts[index] as TestSetFacts, adjustmentsAt(adjustments, id)),
    );
    board.set(contestant, cells);
  }
}
