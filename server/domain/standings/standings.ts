import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantIds, findContestant, membersOf } from '../contests/contestants.ts';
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
import { adjusted } from './rule.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

export type Founder = Pick<Contestant, 'founderId' | 'username'>;

/** A whole contest's standings, or one group's. */
export type Ranking = Pick<
  Standings,
  'board' | 'contest' | 'audience' | 'problems' | 'facts' | 'version' | 'rowOf' | 'moveOf'
>;

const MOST_REFRESHED_AT_ONCE = 100;
const RESTS_FROM_ROWS = 1000;
const REST_FACTOR = 30;
const LONGEST_REST_MS = 900;

function placesGained(row: Row, before: Board | null, after: Board): number | null {
  const was = before?.rowOf(row.username);
  return before && was ? before.rankOf(was) - after.rankOf(row) : null;
}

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
  /** By contestant, what its row was last called. */
  private readonly usernames = new Map<number, string>();
  /** Until the next change. */
  private readonly groups = new Map<string, Ranking>();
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
    return placesGained(row, this.provisional, this.board);
  }

  /** An empty name stands for everybody. */
  within(group: string): Ranking {
    const known = group ? this.groups.get(group) : this;
    if (known) return known;
    const isInGroup = (row: Row): boolean => row.group === group;
    const [board, provisional] = [this.board.only(isInGroup), this.provisional?.only(isInGroup) ?? null];
    const { contest, audience, problems, facts, version } = this;
    const ranking: Ranking = {
      ...{ board, contest, audience, problems, facts, version },
      rowOf: (founder) => board.rowOf(this.namesOf(founder).username),
      moveOf: (row) => placesGained(row, provisional, board),
    };
    if (board.rows.length > 0) this.groups.set(group, ranking);
    return ranking;
  }

  /** For a hidden contestant too, whose results are then laid over the field. */
  cellsOf(contestant: Contestant): Row['cells'] {
    const row = this.rowOf(contestant);
    if (row) return row.cells;
    const cells = this.cellsFrom(contestant, readHistory(this.app, this.contest, contestant, this.audience));
    return cells.map((cell, index) => adjusted(cell && (this.board.fieldStep(index)?.(cell) ?? cell)));
  }

  private cellsFrom(
    contestant: Contestant,
    history: Map<number, Sent[]>,
    shown = (sent: Sent): Sent => sent,
  ): Row['cells'] {
    const adjustments = adjustmentsOf(this.app, this.contest, contestant.id, this.audience);
    return this.problems.map(({ id }, index) =>
      cellOf(
        this.board.rule,
        history.get(id)?.map(shown),
        this.facts[index] as TestSetFacts,
        adjustmentsAt(adjustments, id),
      ),
    );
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
    this.groups.clear();
    const names = contestant && this.namesOf(contestant);
    // Whoever can read the answers must not move anybody else's points.
    const isRanked = contestant && !contestant.hidden && !(board.rule.acrossField && may(contestant, 'administer'));
    const former = this.usernames.get(contestantId);
    // Another row may have taken over that name meanwhile.
    if (former && (!isRanked || former !== names?.username) && board.idOf(former) === contestantId)
      for (const one of [board, this.provisional]) one?.delete(former);
    if (!isRanked || !names) return;
    this.usernames.set(contestantId, names.username);
    const showsMembers = contestant.teamCode !== null && names === contestant;
    const members = showsMembers ? membersOf(app, contestantId).map(({ username }) => username) : undefined;
    const [entrant, history] = [
      { members, ...contestant, ...names },
      readHistory(app, contest, contestant, this.audience),
    ];
    board.set(entrant, this.cellsFrom(contestant, history));
    this.provisional?.set(entrant, this.cellsFrom(contestant, history, withoutFinalValues));
  }
}
