import { type Contest, type ContestProblem, contestById, problemsOf } from '../contests/contests.ts';
import { inSlices } from '../in-slices.ts';
import { type Judge, perJudge } from '../judge.ts';
import { Board, type Entrant } from './board.ts';
import { hiddenFrom, type Sight } from './freeze.ts';
import type { TestSetFacts } from './history.ts';
import { readHistory } from './read-history.ts';
import { RULES } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

const MOST_KEPT = 16;

/** One contest's board in one sight. A contestant's row is worked out again from SQLite whenever it may have changed. */
export class Standings {
  readonly board: Board;
  readonly problems: ContestProblem[];
  /** Rises whenever the board may have changed. It also counts frozen verdicts, so it never leaves the server. */
  version = 0;
  private readonly facts: TestSetFacts[];
  private readonly stale: Set<number>;
  private catchingUp: Promise<void> | null = null;

  constructor(
    private readonly judge: Judge,
    readonly contest: Contest,
    readonly sight: Sight,
  ) {
    this.problems = problemsOf(judge, contest);
    this.facts = this.problems.map((problem) => testSetFacts(judge, problem, contest));
    this.board = new Board(RULES[contest.rule], this.problems.length);
    this.stale = new Set(judge.db.column<number>('SELECT user_id FROM contestants WHERE contest_id = ?', contest.id));
  }

  markStale(userId: number): void {
    this.stale.add(userId);
  }

  async catchUp(): Promise<void> {
    if (this.stale.size === 0) return;
    this.catchingUp ??= inSlices(this.stale, (userId) => this.refresh(userId)).finally(() => {
      this.catchingUp = null;
    });
    await this.catchingUp;
    // Something may have arrived just as the shared pass ended.
    if (this.stale.size > 0) await this.catchUp();
  }

  private refresh(userId: number): void {
    const { judge, contest, board } = this;
    const entrant = judge.db.get(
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
    const history = readHistory(judge, contest, userId, this.sight);
    const cells = this.problems.map(({ id }, index) => {
      const sent = history.get(id);
      return sent ? board.rule.cell(sent, this.facts[index] as TestSetFacts) : null;
    });
    board.set(entrant, cells);
  }
}

const keptOf = perJudge((judge) => {
  const kept = new Map<number, Map<Sight, Standings>>();
  const markStale = ({ contestId, userId }: { contestId: number; userId: number }): void => {
    for (const standings of kept.get(contestId)?.values() ?? []) standings.markStale(userId);
  };
  // First, so that no other listener reads standings that have not yet heard of the change.
  judge.events.prependListener('submission', markStale).prependListener('contestant', markStale);
  judge.events.prependListener('contest', ({ contestId }) => kept.delete(contestId));
  return kept;
});

export async function standingsOf(judge: Judge, contestId: number, wanted: Sight): Promise<Standings> {
  const kept = keptOf(judge);
  const sights = kept.get(contestId) ?? new Map<Sight, Standings>();
  // Setting it anew keeps the map in order of last use.
  kept.delete(contestId);
  kept.set(contestId, sights);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);

  const contest = sights.values().next().value?.contest ?? contestById(judge, contestId);
  const sight = Number.isFinite(hiddenFrom(contest, wanted)) ? 'public' : 'full';
  const standings = sights.get(sight) ?? new Standings(judge, contest, sight);
  sights.set(sight, standings);
  await standings.catchUp();
  return kept.get(contestId) === sights ? standings : standingsOf(judge, contestId, wanted);
}
