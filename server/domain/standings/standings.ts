import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { Board, type Entrant } from './board.ts';
import type { Audience } from './freeze.ts';
import type { TestSetFacts } from './history.ts';
import { readHistory } from './read-history.ts';
import { RULES } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

const MOST_REFRESHED_AT_ONCE = 100;

/** One contest's board in one sight. A contestant's row is worked out again from SQLite whenever it may have changed. */
export class Standings {
  readonly board: Board;
  readonly problems: readonly ContestProblem[];
  /** Rises whenever the board may have changed. It also counts frozen verdicts, so it never leaves the server. */
  version = 0;
  usedAt = 0;
  /** Whether every contestant has been read at least once. */
  isWhole = false;
  private readonly facts: TestSetFacts[];
  private readonly stale: Set<number>;
  private catchingUp: Promise<void> | null = null;

  constructor(
    private readonly app: App,
    readonly contest: Contest,
    readonly audience: Audience,
  ) {
    this.problems = problemsOf(app, contest);
    this.facts = this.problems.map((problem) => testSetFacts(app, problem, contest));
    this.board = new Board(RULES[contest.rule], this.problems.length);
    this.stale = new Set(app.db.column<number>('SELECT user_id FROM contestants WHERE contest_id = ?', contest.id));
  }

  markStale(userId: number): void {
    this.stale.add(userId);
  }

  /** Ends any catching up, once these are no longer kept. Returns whether they are left complete. */
  retire(): boolean {
    const isNearlyDone = this.isWhole && this.stale.size <= MOST_REFRESHED_AT_ONCE;
    if (isNearlyDone) for (const userId of this.stale) this.refresh(userId);
    this.stale.clear();
    return isNearlyDone;
  }

  async catchUp(): Promise<void> {
    // Something may arrive just as a shared pass ends.
    while (this.stale.size > 0) {
      this.catchingUp ??= inSlices(this.stale, (userId) => this.refresh(userId)).finally(() => {
        this.catchingUp = null;
      });
      await this.catchingUp;
    }
    this.isWhole = true;
  }

  private refresh(userId: number): void {
    const { app, contest, board } = this;
    const entrant = app.db.get(
      `SELECT username, name, affiliation, coalesce(hidden, 1) AS hidden FROM users
        LEFT JOIN contestants ON user_id = id AND contest_id = ? WHERE id = ?`,
      contest.id,
      userId,
    ) as Entrant & { hidden: 0 | 1 };
    this.stale.delete(userId);
    this.version += 1;
    if (entrant.hidden) {
      board.delete(entrant.username);
      return;
    }
    const history = readHistory(app, contest, userId, this.audience);
    const cells = this.problems.map(({ id }, index) => {
      const sent = history.get(id);
      return sent ? board.rule.cell(sent, this.facts[index] as TestSetFacts) : null;
    });
    board.set(entrant, cells);
  }
}
