import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { may } from '../accounts/permissions.ts';
import type { Contestant } from '../contests/contestants.ts';
import { contestantIds, findContestant, membersOf } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { groupNamed } from '../contests/groups.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { aliasOf } from './aliases.ts';
import type { Entrant, Row } from './board.ts';
import { Board } from './board.ts';
import { withoutFinalValues } from './freeze.ts';
import type { Sent, TestSetFacts } from './history.ts';
import type { Audience } from './mask.ts';
import { hasFinalRanking } from './mask.ts';
import { readHistory } from './read-history.ts';
import type { Rule } from './rule.ts';
import { ruleFor } from './rules.ts';
import { type OwnCells, StoredCells } from './stored-cells.ts';
import { testSetFacts } from './test-set-facts.ts';

export type Founder = Pick<Contestant, 'founderId' | 'username'>;

/** A whole contest's standings, or one group's. */
export type Ranking = Pick<
  Standings,
  'board' | 'contest' | 'audience' | 'problems' | 'facts' | 'version' | 'rowOf' | 'moveOf'
>;

/** Fewer than this are read afresh in a moment. */
export const MANY_ROWS = 300;
const MOST_REFRESHED_AT_ONCE = 100;
const JUST_NOW_MS = 250;
const RECENT_MS = 60_000;
const RESTS_FROM_ROWS = 1000;
const REST_FACTOR = 30;
const LONGEST_REST_MS = 900;
/** To read this many outputs again takes some 40 ms. A contestant counts as several. */
const FAR_BEHIND_OUTPUTS = 5000;
const CONTESTANT_AS_OUTPUTS = 5;
const LONG_HISTORY_OUTPUTS = 50;

type PlacedRow = OwnCells & { entrant: Entrant };

/** Whoever can read the answers must not move anybody else's points. */
export const isRankedUnder = (rule: Rule, contestant: Contestant): boolean =>
  !contestant.hidden && !(rule.acrossField && may(contestant, 'administer'));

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
  /** Where changes are costly, the board rests between passes, and is behind until then. */
  restsUntil = 0;
  readonly facts: TestSetFacts[];
  /** By public values, once final ones have been released. */
  private readonly provisional: Board | null;
  /** By contestant, what its row was last called. */
  private readonly usernames = new Map<number, string>();
  /** Until the next change. */
  private readonly groups = new Map<string, Ranking>();
  /** By contestant, the one problem in which they have changed, or null for anything. */
  private readonly stale: Map<number, number | null>;
  /** By contestant, their outputs, where those are many. */
  private readonly longHistories = new Map<number, number>();
  /** How much there is to read again, in outputs. */
  private backlog = 0;
  private pass: Promise<void> | null = null;
  private isRetired = false;
  private readonly stored: StoredCells;
  private storedVersion = 0;

  constructor(
    private readonly app: App,
    readonly contest: Contest,
    readonly audience: Audience,
  ) {
    this.problems = problemsOf(app, contest);
    this.facts = this.problems.map((problem) => testSetFacts(app, problem, contest));
    this.board = new Board(ruleFor(contest, this.facts), this.problems.length);
    const hasMoves = contest.thawedAt !== null && hasFinalRanking(contest);
    this.provisional = hasMoves ? new Board(this.board.rule, this.problems.length) : null;
    this.stored = new StoredCells(app, this);
    this.stale = new Map(contestantIds(app, contest.id).map((id) => [id, null]));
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
    return group ? this.copyOf(group) : this;
  }

  /** The same, but it stays as it is now. */
  copyOf(typed: string): Ranking {
    const group = groupNamed(this.app, this.contest, typed);
    const known = this.groups.get(group);
    if (known) return known;
    const isInGroup = (row: Row): boolean => !group || row.group === group;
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

  /** Before the rule's step across the field. A hidden contestant's are read afresh. */
  ownCellsOf(contestant: Contestant): Row['cells'] {
    const row = this.rowOf(contestant);
    return row?.ownCells ?? this.cellsFrom(contestant, readHistory(this.app, this.contest, contestant, this.audience));
  }

  /** For a hidden contestant too, whose results are then laid over the field. */
  cellsOf(contestant: Contestant): Row['cells'] {
    return this.rowOf(contestant)?.cells ?? this.board.laidOver(this.ownCellsOf(contestant));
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

  private namesOf<Named extends Founder>(founder: Named): Named | ReturnType<typeof aliasOf> {
    const isAliased = this.contest.aliases && this.audience === 'public';
    return isAliased ? aliasOf(this.app, this.contest.id, founder.founderId) : founder;
  }

  markStale(contestantId: number, problemId: number | null): void {
    const marked = this.stale.get(contestantId);
    if (marked === undefined) this.backlog += this.longHistories.get(contestantId) ?? CONTESTANT_AS_OUTPUTS;
    this.stale.set(contestantId, marked === undefined || marked === problemId ? problemId : null);
  }

  /** Whether to catch up would keep a reader waiting. */
  get isFarBehind(): boolean {
    return this.isWhole && this.backlog > FAR_BEHIND_OUTPUTS;
  }

  /** Only ever of a large board, whose pages are not worth drawing again for every verdict. */
  get hasJustCaughtUp(): boolean {
    return this.usernames.size >= RESTS_FROM_ROWS && performance.now() < this.restsUntil + JUST_NOW_MS;
  }

  get isLarge(): boolean {
    return this.usernames.size >= MANY_ROWS;
  }

  get isCatchingUp(): boolean {
    return this.pass !== null;
  }

  /** Ends any catching up, once these are no longer kept. Returns whether they are left fit to stand in. */
  retire(): boolean {
    if (this.isWhole && !this.isFarBehind && !this.pass && this.stale.size <= MOST_REFRESHED_AT_ONCE)
      for (const contestantId of this.stale.keys()) this.readAgain(contestantId)();
    const isRecent = this.stale.size <= MOST_REFRESHED_AT_ONCE || performance.now() < this.restsUntil + RECENT_MS;
    this.stale.clear();
    this.isRetired = true;
    return this.isWhole && isRecent;
  }

  /** With all that has changed until now. What changes meanwhile is left for later, or it might never end. */
  async catchUp(): Promise<void> {
    if (this.pass) await this.pass;
    if (this.stale.size === 0 && this.isWhole && !this.pass) return;
    this.pass ??= this.makePass().finally(() => {
      this.pass = null;
    });
    await this.pass;
  }

  private async makePass(): Promise<void> {
    const [{ board, backlog, isFarBehind }, startedAt] = [this, performance.now()];
    // Where each row moves every other, a reader who came between two would have the whole board worked out again.
    const [isHeldBack, heldBack] = [this.isWhole && board.rule.acrossField, [] as (() => void)[]];
    if (!this.isWhole && this.stale.size >= MANY_ROWS) await this.restore();
    const contestantIds = [...this.stale.keys()];
    await inSlices(contestantIds, (contestantId) => {
      if (!this.stale.has(contestantId)) return;
      const place = this.readAgain(contestantId);
      if (isHeldBack) heldBack.push(place);
      else place();
    }).catch((error: unknown) => {
      // Or their old rows would pass for new ones, and be stored.
      for (const contestantId of this.isRetired ? [] : contestantIds) this.markStale(contestantId, null);
      throw error;
    });
    const readAt = performance.now();
    for (const place of heldBack) place();
    board.settle();
    [this.isWhole, this.backlog] = [true, this.backlog - backlog];
    const settling = performance.now() - readAt;
    const rest = Math.max(
      isFarBehind ? readAt - startedAt : 0,
      isHeldBack && settling > 1 && board.rows.length >= RESTS_FROM_ROWS ? settling * REST_FACTOR : 0,
    );
    this.restsUntil = readAt + Math.min(LONGEST_REST_MS, rest);
  }

  private restore(): Promise<void> {
    return this.stored.restore([...this.stale.keys()], (contestant, own) => {
      if (!this.stale.delete(contestant.id)) return;
      this.place(contestant.id, isRankedUnder(this.board.rule, contestant) ? this.rowFrom(contestant, own) : null);
    });
  }

  /** For the next start, as far as they are up to date. */
  async store(stopping: AbortSignal): Promise<void> {
    const { version } = this;
    if (version !== this.storedVersion)
      await this.stored.store([...this.usernames.keys()], (id) => this.upToDate(id), stopping);
    this.storedVersion = version;
  }

  /** Null where they are behind, or may be: these no longer hear of changes, or have read some that are not placed yet. */
  private upToDate(contestantId: number): OwnCells | null {
    if (this.stale.has(contestantId) || this.isRetired || (this.pass && this.board.rule.acrossField)) return null;
    const username = this.usernames.get(contestantId) as string;
    const [cells, provisional] = [this.board, this.provisional].map((one) => one?.ownCellsOf(username, contestantId));
    return cells ? { cells, provisional: provisional ?? null } : null;
  }

  private rowFrom(contestant: Contestant, { cells, provisional }: OwnCells): PlacedRow {
    const names = this.namesOf(contestant);
    const showsMembers = contestant.teamCode !== null && names === contestant;
    const members = showsMembers ? membersOf(this.app, contestant.id).map(({ username }) => username) : undefined;
    const { id, group } = contestant;
    const { username, name, affiliation } = names;
    return { entrant: { id, username, name, affiliation, group, members }, cells, provisional };
  }

  /** Returns what puts their row in its place. */
  private readAgain(contestantId: number): () => void {
    const { app, contest, board, problems } = this;
    const [contestant, problemId] = [findContestant(app, contestantId), this.stale.get(contestantId)];
    this.stale.delete(contestantId);
    if (!contestant || !isRankedUnder(this.board.rule, contestant)) return () => this.place(contestantId, null);
    const before = !this.provisional && board.ownCellsOf(this.namesOf(contestant).username, contestantId);
    const problem = before ? problems.find(({ id }) => id === problemId) : undefined;
    const history = readHistory(app, contest, contestant, this.audience, problem && { problem });
    const outputs = [...history.values()].flat().reduce((sum, sent) => sum + sent.outputs.length, 0);
    if (outputs >= LONG_HISTORY_OUTPUTS) this.longHistories.set(contestantId, outputs);
    const read = this.cellsFrom(contestant, history);
    const cells =
      before && problem ? before.with(problems.indexOf(problem), read[problems.indexOf(problem)] ?? null) : read;
    const provisional = this.provisional && this.cellsFrom(contestant, history, withoutFinalValues);
    const row = this.rowFrom(contestant, { cells, provisional });
    return () => this.place(contestantId, row);
  }

  private place(contestantId: number, row: PlacedRow | null): void {
    this.version += 1;
    this.groups.clear();
    const former = this.usernames.get(contestantId);
    // Another row may have taken over that name meanwhile.
    if (former && former !== row?.entrant.username && this.board.ownCellsOf(former, contestantId))
      for (const one of [this.board, this.provisional]) one?.delete(former);
    if (!row) return;
    this.usernames.set(contestantId, row.entrant.username);
    this.board.set(row.entrant, row.cells);
    if (row.provisional) this.provisional?.set(row.entrant, row.provisional);
  }
}
