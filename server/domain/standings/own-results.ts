import { beats } from '../../../common/values.ts';
import { say } from '../../../common/words/say.ts';
import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import type { Contestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { isOpenEndedProblem } from '../problems/revisions.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { boardBarrier } from './board-access.ts';
import { type CountedOutputs, countedOutputs } from './counted-outputs.ts';
import { bestValues, fieldOf } from './counted-results.ts';
import { groupScores } from './grouped-score.ts';
import { inOrderSent, isUndecided, type SubmissionRecord, type TestSetFacts } from './history.ts';
import { withholdsFromOwner } from './mask.ts';
import { readHistory } from './read-history.ts';
import { type Freshness, standingsOf } from './read-standings.ts';
import { adjusted, type Cell, type Rule } from './rule.ts';
import { ruleFor, rulePlayed } from './rules.ts';
import type { Standings } from './standings.ts';
import { testSetFacts } from './test-set-facts.ts';

/** The public standings, where a contestant's own page needs them: for the best values, or for its points. Null if they are closed to the user. */
export async function fieldFor(
  app: App,
  contest: Contest,
  user: User | null,
  problems: readonly ContestProblem[],
  freshness: Freshness,
): Promise<Standings | null> {
  const rule = rulePlayed(app, contest, problems);
  const hasValues = (problem: ContestProblem): boolean => isOpenEndedProblem(revisionPlayed(app, problem));
  const isNeeded = rule.acrossField || (rule.scoresTestCases && problems.some(hasValues));
  return isNeeded && !boardBarrier(app, contest, user) ? standingsOf(app, contest.id, 'public', freshness) : null;
}

/** How a contestant stands on one test case. */
export interface OwnTest {
  /** The submission whose output stands; 0 if none does. */
  submissionId: number;
  /** The better of the public best and the contestant's own. Null if there is none, or values do not compare. */
  best: number | null;
  /** Null where there are no points, or they depend on a field that is not shown. */
  points: number | null;
  /** How the contestant's latest submission changed these points. */
  gain: number;
}

export interface OwnResults {
  /** Null before the contestant's first upload. */
  badge: ReturnType<Rule['showOwnCell']> | null;
  counted: CountedOutputs;
  /** The results by test case, under a rule that scores test cases. */
  tests: Map<number, OwnTest>;
  /** The scores by test group. */
  subtotals: Map<string, number>;
  /** How the contestant's latest submission changed their score. Null until it is judged. */
  gain: number | null;
  /** The contestant's score on the problem now. Null where there are no points, or they are not shown. */
  score: number | null;
}

function subtotalsOf(rule: Rule, facts: TestSetFacts, earned: number[], accepted: Set<number>): Map<string, number> {
  const results = new Map(
    facts.tests.map(({ id }, test) => [id, { score: earned[test] ?? 0, accepted: accepted.has(id) }]),
  );
  return groupScores(results, { secret: facts.secret, groups: rule.combinesGroups ? facts.groups : [] });
}

interface OwnView {
  facts: TestSetFacts;
  rule: Rule;
  sent: SubmissionRecord[] | undefined;
  /** The problem's place in the field, or -1. */
  column: number;
  cellFrom(history: SubmissionRecord[] | undefined): Cell | null;
  cell: Cell | null;
  isWithheld: boolean;
  isScoreKnown: boolean;
  badge: OwnResults['badge'];
}

/** A contestant's history on a problem, and what is needed to lay it over the public `field`. */
export function ownView(
  app: App,
  contest: Contest,
  contestant: Contestant | null,
  problem: ContestProblem,
  field: Standings | null,
): OwnView {
  const facts = testSetFacts(app, problem, contest);
  const rule = ruleFor(contest, [facts]);
  const sent = contestant ? readHistory(app, contest, contestant, 'owner', { problem }).get(problem.id) : undefined;
  const adjustments = contestant ? adjustmentsAt(adjustmentsOf(app, contest, contestant.id, 'owner'), problem.id) : [];
  // An older generation of the standings may have another test set.
  const column =
    field?.problems.findIndex(({ id, testSetId }) => id === problem.id && testSetId === problem.testSetId) ?? -1;
  const cellFrom = (history: SubmissionRecord[] | undefined): Cell | null => {
    const own = cellOf(rule, history, facts, adjustments);
    return adjusted(
      own && rule.acrossField ? (field?.board.fieldStep(column) ?? rule.acrossField(fieldOf([])))(own) : own,
    );
  };
  const cell = cellFrom(sent);
  const isWithheld = withholdsFromOwner(app, contest, problem.id);
  const isScoreKnown = !isWithheld && (field !== null || !rule.acrossField);
  const isSolved = cell?.solvedAt !== null && !facts.isOpenEnded;
  const plainBadge = isSolved
    ? ({ kind: 'accepted', text: say('Solved') } as const)
    : ({ kind: '', text: say('Sent') } as const);
  const badge = cell && (isScoreKnown ? rule.showOwnCell(cell) : plainBadge);
  return { facts, rule, sent, column, cellFrom, cell, isWithheld, isScoreKnown, badge };
}

/** The short form of `ownResults`, for lists of problems. */
export const ownBadge = (...whose: Parameters<typeof ownView>): OwnResults['badge'] => ownView(...whose).badge;

/** How a contestant stands on a problem, for their own eyes: their results are laid over the public `field`.
 * `upTo` leaves out the submissions after that one. */
export function ownResults(
  app: App,
  contest: Contest,
  contestant: Contestant | null,
  problem: ContestProblem,
  field: Standings | null,
  upTo = Number.POSITIVE_INFINITY,
): OwnResults {
  const view = ownView(app, contest, contestant, problem, field);
  const { facts, rule, column, cellFrom, isWithheld, isScoreKnown, badge } = view;
  const sent = view.sent?.filter(({ id }) => id <= upTo);
  const cell = sent?.length === view.sent?.length ? view.cell : cellFrom(sent);
  const counted = countedOutputs(sent ?? [], facts, cell);
  if (!rule.scoresTestCases || isWithheld)
    return { badge, counted, tests: new Map(), subtotals: new Map(), gain: null, score: null };

  const inOrder = inOrderSent(sent ?? []);
  const earlier = cellFrom(inOrder.slice(0, -1));
  const publicBest = field && column !== -1 ? field.board.bestValues(column, facts) : [];
  const best = bestValues(facts, [view.cell]).map((own, test) =>
    beats(facts.objective, publicBest[test] ?? own, own) ? (publicBest[test] as number) : own,
  );
  const hasPoints = isScoreKnown && !rule.byValue;
  const [now = [], then = []] = [cell, earlier].map((one) =>
    one?.standing && hasPoints ? rule.pointsByTest(one.standing, best) : [],
  );
  const tests = facts.tests.map(({ id }, test): [number, OwnTest] => [
    id,
    {
      submissionId: cell?.standing?.submissionIds[test] ?? 0,
      best: contest.personalInputs || Number.isNaN(best[test]) ? null : (best[test] ?? null),
      points: hasPoints ? (now[test] ?? 0) : null,
      gain: (now[test] ?? 0) - (then[test] ?? 0),
    },
  ]);
  const standingIds = new Map(tests);
  const accepted = inOrder.flatMap(({ id, outputs }) =>
    outputs.flatMap(({ testCaseId, verdict }) =>
      verdict === 'accepted' && standingIds.get(testCaseId)?.submissionId === id ? testCaseId : [],
    ),
  );
  const latest = inOrder.at(-1);
  // Both cells are scored against the current best values, so that the gain comes from the upload alone.
  const step = rule.acrossField?.({ ...fieldOf([]), bestValues: () => best });
  const scoreOf = (one: Cell | null): number => (one && step ? step(one).score : (one?.score ?? 0));
  const change = scoreOf(cell) - scoreOf(earlier);
  return {
    badge,
    counted,
    tests: standingIds,
    subtotals: hasPoints ? subtotalsOf(rule, facts, now, new Set(accepted)) : new Map(),
    score: hasPoints ? (view.cell?.score ?? 0) : null,
    gain:
      hasPoints &&
      latest &&
      (latest.id === upTo || upTo === Number.POSITIVE_INFINITY) &&
      !latest.outputs.some(isUndecided)
        ? change
        : null,
  };
}
