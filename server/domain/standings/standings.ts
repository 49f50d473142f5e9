import type { App } from '../../base/app.ts';
import { may } from '../accounts/permissions.ts';
import { type Contestant, membersOf } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, contestById, problemsOf } from '../contests/contests.ts';
import { groupNamed } from '../contests/groups.ts';
import { type Adjustment, adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { aliasOf } from './aliases.ts';
import { Board, type Entrant, type Row } from './board.ts';
import { withoutFinalValues } from './freeze.ts';
import type { SubmissionRecord, TestSetFacts } from './history.ts';
import { type Audience, hasFinalRanking } from './mask.ts';
import { readHistory } from './read-history.ts';
import type { Rule } from './rule.ts';
import { ruleFor } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

export type Founder = Pick<Contestant, 'founderId' | 'username'>;

/** A whole contest's standings, or one group's. */
export type Ranking = Pick<
  Standings,
  'board' | 'contest' | 'audience' | 'problems' | 'facts' | 'version' | 'rowOf' | 'moveOf'
>;

export interface OwnCells {
  cells: Row['cells'];
  /** The cells by public values, once final ones have been released. */
  provisional: Row['cells'] | null;
}

export type NewRow = OwnCells & { entrant: Entrant };

type History = Map<number, SubmissionRecord[]>;

/** Whoever can read the answers must not move anybody else's points. */
export const isRankedUnder = (rule: Rule, contestant: Contestant): boolean =>
  !contestant.hidden && !(rule.acrossField && may(contestant, 'administer'));

function placesGained(row: Row, before: Board | null, after: Board): number | null {
  const was = before?.rowOf(row.username);
  return before && was ? before.rankOf(was) - after.rankOf(row) : null;
}

/** All that a contest's cells follow from, besides each contestant's own history. */
export interface Terms {
  contest: Contest;
  problems: readonly ContestProblem[];
  facts: TestSetFacts[];
}

export function termsOf(app: App, contestId: number): Terms {
  const contest = contestById(app, contestId);
  const problems = problemsOf(app, contest);
  return { contest, problems, facts: problems.map((problem) => testSetFacts(app, problem, contest)) };
}

/** A contestant's cells, before the rule's step across the field. */
export function cellsOf(
  rule: Rule,
  { problems, facts }: Terms,
  history: History,
  adjustments: Adjustment[],
): Row['cells'] {
  return problems.map(({ id }, index) =>
    cellOf(rule, history.get(id), facts[index] as TestSetFacts, adjustmentsAt(adjustments, id)),
  );
}

/** A contest's board for one audience, under one set of terms. Its projector keeps the rows up to date. */
export class Standings implements Terms {
  readonly contest: Contest;
  readonly problems: readonly ContestProblem[];
  readonly facts: TestSetFacts[];
  readonly board: Board;
  /** Rises whenever the board may have changed. It counts frozen verdicts too, so must never leave the server. */
  version = 0;
  /** The ranking by public values, once final ones have been released. */
  private readonly provisional: Board | null;
  /** The username that each contestant's row last had. */
  private readonly usernames = new Map<number, string>();
  /** Each group's ranking, until the next change. */
  private readonly groups = new Map<string, Ranking>();

  constructor(
    private readonly app: App,
    { contest, problems, facts }: Terms,
    readonly audience: Audience,
  ) {
    this.contest = contest;
    this.problems = problems;
    this.facts = facts;
    this.board = new Board(ruleFor(contest, facts), problems.length);
    const hasMoves = contest.thawedAt !== null && hasFinalRanking(contest);
    this.provisional = hasMoves ? new Board(this.board.rule, problems.length) : null;
  }

  get size(): number {
    return this.usernames.size;
  }

  /** The row of the contestant that this account founded. */
  rowOf(founder: Founder): Row | undefined {
    return this.board.rowOf(this.namesOf(founder).username);
  }

  /** How many places the final values raised a row. Null where there are none. */
  moveOf(row: Row): number | null {
    return placesGained(row, this.provisional, this.board);
  }

  /** A group's ranking. An empty name means everybody. */
  within(group: string): Ranking {
    return group ? this.copyOf(group) : this;
  }

  /** Like `within`, but the copy does not follow later changes. */
  copyOf(typed: string): Ranking {
    const group = groupNamed(this.app, this.contest, typed);
    const known = this.groups.get(group);
    if (known) return known;
    const isInGroup = (row: Row): boolean => !group || row.group === group;
    const board = this.board.only(isInGroup);
    const provisional = this.provisional?.only(isInGroup) ?? null;
    const { contest, audience, problems, facts, version } = this;
    const ranking: Ranking = {
      ...{ board, contest, audience, problems, facts, version },
      rowOf: (founder) => board.rowOf(this.namesOf(founder).username),
      moveOf: (row) => placesGained(row, provisional, board),
    };
    if (board.rows.length > 0) this.groups.set(group, ranking);
    return ranking;
  }

  /** A contestant's cells before the rule's step across the field. A hidden contestant's are read afresh. */
  ownCellsOf(contestant: Contestant): Row['cells'] {
    return this.rowOf(contestant)?.ownCells ?? this.readCells(contestant).cells;
  }

  /** A contestant's cells. A hidden contestant's are scored against the board without changing it. */
  cellsOf(contestant: Contestant): Row['cells'] {
    return this.rowOf(contestant)?.cells ?? this.board.laidOver(this.ownCellsOf(contestant));
  }

  /** Computes the cells from the contestant's history. */
  readCells(contestant: Contestant): OwnCells {
    const { app, contest, audience, problems, board } = this;
    const history = readHistory(app, contest, contestant, audience, { problems });
    const adjustments = adjustmentsOf(app, contest, contestant.id, audience);
    const cells = cellsOf(board.rule, this, history, adjustments);
    if (!this.provisional) return { cells, provisional: null };
    const publicHistory = new Map([...history].map(([id, sent]) => [id, sent.map(withoutFinalValues)]));
    return { cells, provisional: cellsOf(board.rule, this, publicHistory, adjustments) };
  }

  private namesOf<Named extends Founder>(founder: Named): Named | ReturnType<typeof aliasOf> {
    const isAliased = this.contest.aliases && this.audience === 'public';
    return isAliased ? aliasOf(this.app, this.contest.id, founder.founderId) : founder;
  }

  entrantOf(contestant: Contestant): Entrant {
    const names = this.namesOf(contestant);
    const showsMembers = contestant.teamCode !== null && names === contestant;
    const members = showsMembers ? membersOf(this.app, contestant.id).map(({ username }) => username) : undefined;
    const { id, group } = contestant;
    const { username, name, affiliation } = names;
    return { id, username, name, affiliation, group, members };
  }

  /** Puts a contestant's row on the board or, with null, takes it off. */
  place(contestantId: number, row: NewRow | null): void {
    this.version += 1;
    this.groups.clear();
    const former = this.usernames.get(contestantId);
    // Another row may have taken over that name meanwhile.
    if (former && former !== row?.entrant.username && this.board.hasRow(former, contestantId))
      for (const board of [this.board, this.provisional]) board?.delete(former);
    if (!row) return;
    this.usernames.set(contestantId, row.entrant.username);
    this.board.set(row.entrant, row.cells);
    if (row.provisional) this.provisional?.set(row.entrant, row.provisional);
  }
}
