import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { perObject } from '../../../common/maps.ts';
import { pace } from '../../../common/text/pace.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { type Contestant, findContestant, goneAmong } from '../contests/contestants.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { idRanges } from '../judging/id-ranges.ts';
import { firstUnsettled, hasSubmissions, isReadyToApply, openRejudge, type Rejudge } from '../judging/rejudges.ts';
import { revisionById } from '../problems/revisions.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from '../standings/adjustments.ts';
import { readHistory } from '../standings/read-history.ts';
import { adjusted, type Cell, type Total, totalOf } from '../standings/rule.ts';
import { rulePlayed } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import {
  type AffectedContest,
  affectedContests,
  changesSharing,
  mayMoveRanks,
  needsRejudge,
  newScoringFault,
} from './affected-contests.ts';
import { attemptsToGiveBack, type ChangedResult, changedResults } from './changes.ts';
import type { Draft } from './drafts.ts';

/** What applying a draft would do to one contestant. */
export interface Effect {
  contestant: Contestant;
  changes: ChangedResult[];
  /** Null if the contestant's cell for the problem would not change. */
  cells: { before: Cell | null; after: Cell | null } | null;
}

export const countChanges = (effects: Iterable<Effect>): number =>
  [...effects].reduce((sum, { changes }) => sum + changes.length, 0);

/** What a change does to the contestants of one problem in one contest. */
export interface ProblemEffects extends Pick<AffectedContest, 'contest' | 'before' | 'after'> {
  /** The effects by contestant id. Unaffected contestants are left out. */
  effects: Map<number, Effect>;
}

export interface ContestPreview extends AffectedContest, ProblemEffects {
  effectOn(contestantId: number): Effect | null;
}

/** The parts of a cell that a scoreboard shows or ranks by, apart from what is pending. */
export const standingIn = (cell: Cell | null): Total & { rejected: number } => ({
  rejected: cell?.rejected ?? 0,
  ...totalOf([adjusted(cell)]),
});

/** The parts of a cell that the step across the field uses. */
function partInField(cell: Cell | null): unknown {
  const { facts, values } = cell?.standing ?? {};
  return [facts?.objective, facts?.tests.map(({ id, target, pointsForBest }) => [id, target, pointsForBest]), values];
}

function previewIn(app: App, rejudge: Rejudge, affected: AffectedContest): ContestPreview {
  const { contest, before, after } = affected;
  const rule = rulePlayed(app, contest, [before, after]);
  const played = revisionPlayed(app, after);
  const factsBefore = testSetFacts(app, before, contest);
  const factsAfter = testSetFacts(app, after, contest);
  const effectOn = (contestantId: number): Effect | null => {
    const contestant = findContestant(app, contestantId);
    if (!contestant) return null;
    const changes = changedResults(app, rejudge, contestantId, rule.scoresTestCases ? played : null);
    const givenBack = attemptsToGiveBack(affected, changes);
    const now = readHistory(app, contest, contestant, 'staff', { problem: before }).get(before.id);
    const then = readHistory(app, contest, contestant, 'staff', { problem: after, rejudgeId: rejudge.id }).get(
      after.id,
    );
    for (const { attempt } of then ?? []) if (attempt && givenBack.has(attempt.id)) attempt.givenBack = true;
    const adjustments = adjustmentsAt(adjustmentsOf(app, contest, contestantId, 'staff'), after.id);
    const cells = {
      before: cellOf(rule, now, factsBefore, adjustments),
      after: cellOf(rule, then, factsAfter, adjustments),
    };
    const [was, is] = [cells.before, cells.after].map((cell) => [
      standingIn(cell),
      rule.acrossField && partInField(cell),
    ]);
    const isMoved = !isDeepStrictEqual(was, is);
    return isMoved || changes.length > 0 ? { contestant, changes, cells: isMoved ? cells : null } : null;
  };
  return { effects: new Map(), effectOn, ...affected };
}

const digestOf = perObject(({ changes, cells }: Effect): string => {
  const results = changes.map(({ submissionId, test, after }) => [submissionId, test, after]);
  const standings = cells && [standingIn(cells.before), standingIn(cells.after), cells.after?.standing?.values];
  return createHash('sha256')
    .update(JSON.stringify([results, standings]))
    .digest('base64url');
});

type Whose = { contestId: number; contestantId: number };

/** What applying a sealed draft would do. Applying does just what this holds. */
export class Preview {
  readonly contests: ContestPreview[];
  /** Submissions from this id on may have arrived or been judged since they were looked at. */
  private unseenFrom = 0;

  constructor(
    private readonly app: App,
    readonly draft: Draft,
    public rejudge: Rejudge,
  ) {
    // A contest that has reopened since the draft was sealed may need a rejudge that was never started.
    this.contests = affectedContests(app, draft, revisionById(app, rejudge.revisionId))
      .filter((affected) => rejudge.affectsVerdicts || !needsRejudge(app, affected))
      .map((affected) => previewIn(app, rejudge, affected));
  }

  /** Whether the draft is known to be harmless without reading any result. */
  get isSurelyHarmless(): boolean {
    const { app, rejudge } = this;
    if (this.needsSetter) return false;
    if (!hasSubmissions(app, rejudge.problemId)) return true;
    return !rejudge.affectsVerdicts && !this.contests.some((affected) => mayMoveRanks(app, affected));
  }

  /** Whether the draft needs approval even if no result changes: it takes away inputs in use, or cannot be scored. */
  get needsSetter(): boolean {
    const { app } = this;
    return this.contests.some(
      (affected) =>
        !affected.needsConfirmation &&
        (changesSharing(app, affected).length > 0 || newScoringFault(app, affected) !== null),
    );
  }

  get effects(): Effect[] {
    return this.contests.flatMap(({ effects }) => [...effects.values()]);
  }

  /** A token that is equal for two previews with the same content. */
  get token(): string {
    const hash = createHash('sha256').update(`${this.rejudge.revisionId}`);
    for (const { contest, needsConfirmation, effects } of this.contests) {
      hash.update(`\n${contest.id} ${needsConfirmation}`);
      for (const [id, effect] of [...effects].sort(([a], [b]) => a - b)) hash.update(` ${id} ${digestOf(effect)}`);
    }
    return hash.digest('base64url').slice(0, 22);
  }

  /** Reads every contestant's results, in slices. */
  async read(): Promise<this> {
    await inSlices(this.takeUnseen(), (whose) => this.lookAt(whose));
    return this;
  }

  /** Whether applying would affect anybody. If so, the preview has stopped early, and cannot be applied. */
  async affectsAnyone(): Promise<boolean> {
    for (const whose of this.takeUnseen()) {
      this.lookAt(whose);
      if (this.contests.some(({ effects }) => effects.size > 0)) return true;
      await pace();
      if (!this.app.db.connection.open) break;
    }
    return false;
  }

  /** Reads what has arrived since. Nothing may be awaited between this call and applying. */
  catchUp(rejudge: Rejudge): this {
    this.rejudge = rejudge;
    for (const whose of this.takeUnseen()) this.lookAt(whose);
    for (const { effects } of this.contests)
      for (const id of goneAmong(this.app, [...effects.keys()])) effects.delete(id);
    return this;
  }

  /** Yields each sender once, and null for their other submissions. Submissions that arrive meanwhile stay unseen. */
  private *takeUnseen(): Iterable<Whose | null> {
    const { app, rejudge, unseenFrom } = this;
    if (this.isSurelyHarmless) return;
    this.unseenFrom = firstUnsettled(app, rejudge);
    const sql = `SELECT contest_id AS contestId, contestant_id AS contestantId FROM submissions
      WHERE problem_id = ? AND id BETWEEN ? AND ?`;
    const seen = new Set<number>();
    for (const [first, last] of idRanges(app, rejudge.problemId, unseenFrom - 1))
      for (const whose of app.db.all<Whose>(sql, rejudge.problemId, first, last)) {
        yield seen.has(whose.contestantId) ? null : whose;
        seen.add(whose.contestantId);
      }
  }

  private lookAt(whose: Whose | null): void {
    if (!whose) return;
    const { contestId, contestantId } = whose;
    const preview = this.contests.find(({ contest }) => contest.id === contestId);
    const effect = preview?.effectOn(contestantId);
    if (!effect) return void preview?.effects.delete(contestantId);
    preview?.effects.set(contestantId, effect);
    // The token is read in one go, so each effect's part of it is worked out here, in slices.
    digestOf(effect);
  }
}

/** Returns null until the draft is prepared, and the submissions that existed by then are judged. */
export function previewIfReady(app: App, draft: Draft): Preview | null {
  const rejudge = openRejudge(app, draft.problemId);
  return rejudge && isReadyToApply(app, rejudge) ? new Preview(app, draft, rejudge) : null;
}
