import { beats, highestScore, pointsForBest } from '../../../common/values.ts';
import { roundedScore, shownPoints } from '../../../common/verdict.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, say } from '../../../common/words/say.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { isWithheld } from '../contests/validate-settings.ts';
import { againstBest, cellAgainstBest, isScoredAgainstBest, pointsByTest } from './against-best.ts';
import {
  type Candidate,
  type Chosen,
  type CountedResults,
  candidatesIn,
  chooseAfter,
  countedResultsOf,
  finalised,
  valueOrderOf,
} from './counted-results.ts';
import { groupedScore } from './grouped-score.ts';
import { counts, inOrderSent, isUndecided, mayLoseTests, type SubmissionRecord, type TestSetFacts } from './history.ts';
import { pendingInWords } from './icpc.ts';
import { byPoints, type Cell, type Rule, type ShownCell } from './rule.ts';
import { withPenalty } from './timed-points.ts';
import { foldTries, requirementsIn } from './tries.ts';

/** Compares outputs by score, which a target caps, and then by value. */
const isBetterBy =
  ({ objective }: TestSetFacts) =>
  (one: Candidate, other: Candidate): boolean =>
    one.score === other.score ? beats(objective, one.value, other.value) : one.score > other.score;

/** A score may still change after every test case is accepted, so nothing pending is passed over that could earn anything. */
export function scoredCell(
  submissions: SubmissionRecord[],
  facts: TestSetFacts,
  chosen: Chosen,
  steps: Cell['steps'],
): Cell {
  const pending = inOrderSent(submissions).filter(({ share, outputs }) => share !== 0 && outputs.some(isUndecided));
  const isLost = mayLoseTests(facts) && facts.tests.some(({ id }) => !chosen.get(id)?.accepted);
  return {
    score: steps.at(-1)?.score ?? 0,
    steps,
    standing: countedResultsOf(finalised(chosen), facts),
    solvedAt: isLost ? null : (foldTries(submissions, facts).find(({ kind }) => kind === 'solved')?.at ?? null),
    rejected: 0,
    pending: pending.length,
    firstPendingAt: pending[0]?.at ?? null,
    penalty: 0,
  };
}

export const withValueOrder = (cell: Cell): Cell => ({
  ...cell,
  valueOrder: valueOrderOf(cell.standing as CountedResults),
});

export const VALUE_ORDER_WORDS = say(
  'Before any other tie-break, equal points go by value: first by more valid outputs, then by the better sum.',
);

const sumOf = (chosen: Chosen): number => [...chosen.values()].reduce((sum, { value }) => sum + value, 0);

/** Breaks a tie in points between whole submissions. Leaving a minimised test case out must not help. */
function hasBetterValues(one: Chosen, other: Chosen, { objective, tiesBySumAlone }: TestSetFacts): boolean {
  const goesByCount = objective === 'min' && one.size !== other.size && !tiesBySumAlone;
  return goesByCount ? one.size > other.size : beats(objective, sumOf(one), sumOf(other));
}

/** A test case added after an upload does not pull down a group's minimum or average. */
function testsToScore({ secret }: TestSetFacts, required: ReadonlySet<number>, chosen: Chosen): TestSetFacts['secret'] {
  const isScored = (id: number): boolean => required.has(id) || chosen.has(id);
  return [...secret.keys()].every(isScored) ? secret : new Map([...secret].filter(([id]) => isScored(id)));
}

function pointsCell(submissions: SubmissionRecord[], facts: TestSetFacts): Cell {
  // Nothing carries over between timed attempts.
  const byAttempt = new Map<number | undefined, Chosen>();
  const steps: Cell['steps'] = [];
  const requiredOf = requirementsIn(facts);
  let standing: Chosen = new Map();
  let shownScore: number = 0;
  for (const sent of inOrderSent(submissions)) {
    const fresh = candidatesIn(sent, facts, (output) => counts(facts, output));
    if (fresh.size === 0) continue;
    const chosen = chooseAfter(byAttempt.get(sent.attempt?.id) ?? new Map(), fresh, facts, isBetterBy(facts));
    byAttempt.set(sent.attempt?.id, chosen);
    const secret = testsToScore(facts, requiredOf(sent), chosen);
    const scoreOf = (results: Chosen): number => facts.weight * groupedScore(results, { secret, groups: facts.groups });
    // What stands is picked by public values, and scores by final ones.
    const publicScore = scoreOf(chosen);
    const shown = roundedScore(publicScore);
    const gain = shown - shownScore;
    const isNoBetter =
      gain === 0 && facts.wholeSubmissions && standing.size > 0 && !hasBetterValues(chosen, standing, facts);
    if (facts.counts === 'best' && (gain < 0 || isNoBetter)) continue;
    standing = chosen;
    shownScore = shown;
    const final = finalised(chosen);
    const score = final === chosen ? publicScore : scoreOf(final);
    if (roundedScore(score) !== roundedScore(steps.at(-1)?.score ?? 0)) steps.push({ at: sent.at, score });
  }
  const cell = scoredCell(submissions, facts, standing, steps);
  // A maximised value is its own score, and so needs no order of its own.
  return facts.objective === 'min' ? withValueOrder(cell) : cell;
}

/** Where there is always a better output, none earns a tick. */
const isSolved = ({ solvedAt, standing }: Cell): boolean => solvedAt !== null && !standing?.facts.isOpenEnded;

function showCell(cell: Cell, _isFirstSolve: boolean, decimals: number): ShownCell {
  const { score, pending } = cell;
  const shown = said.earnedScore(score, decimals);
  if (pending) return { kind: 'pending', main: joined(['?', shown], ' '), small: pendingInWords(pending) };
  if (isSolved(cell)) return { kind: 'solved', main: joined(['✓', shown], ' '), small: '' };
  return {
    kind: score ? (cell.standing?.facts.isOpenEnded ? 'valued' : 'partial') : 'tried',
    main: shown,
    small: '',
  };
}

function suitedTo(rule: Rule, problems: TestSetFacts[]): Rule {
  if (!problems.some(({ objective }) => objective === 'min')) return rule;
  const { words, ...scoring } = problems.some(isScoredAgainstBest) ? againstBest(rule) : rule;
  return { ...scoring, words: { ...words, explanation: joined([words.explanation, VALUE_ORDER_WORDS]) } };
}

function refusal(fields: ContestFields): Refusal | null {
  const countsBest = fields.counts ? fields.counts === 'best' : !fields.problems.some((one) => isWithheld(fields, one));
  return fields.late?.length && !countsBest
    ? invalid('With a late policy the best output must count, or a late upload could lower a score.').at('counts')
    : null;
}

export const plainPoints: Rule = {
  refusal,
  cell: (submissions, facts) =>
    isScoredAgainstBest(facts) ? cellAgainstBest(pointsCell, submissions, facts) : pointsCell(submissions, facts),
  compare: (a, b) => byPoints(a, b) || a.lastGainAt - b.lastGainAt,
  pointsByTest,
  worthOf(criteria, { weight }) {
    const most = pointsForBest(criteria) ?? highestScore(criteria);
    return most && most * weight;
  },
  warnings: () => [],
  adjusts: 'score',
  capsOutputs: true,
  defaultCap: 50,
  scoresTestCases: true,
  combinesGroups: true,
  totals: [{ heading: say('Score'), of: ({ score }, decimals) => said.earnedScore(score, decimals) }],
  showCell,
  showOwnCell: (cell) => ({
    kind: isSolved(cell) ? 'accepted' : cell.standing?.facts.isOpenEnded ? '' : 'partial',
    text: say('You have {points}', { points: said.earnedPoints(cell.score) }),
  }),
  words: {
    choice: 'Points: the sum of the scores',
    goal: '',
    legend: say('✓ every test case accepted'),
    explanation: say(
      'Ranked by the sum of the scores on each test case or group, then by the earlier last improvement.',
    ),
    progress: say('The leaders’ scores against time since the start'),
  },
  exported: {
    totals: { score: ({ score }) => shownPoints(score) },
    cell: { score: (cell) => shownPoints(cell?.score ?? 0) },
  },
  feed: { type: 'score' },
};

const untimed: Rule = { ...plainPoints, suitedTo };

export const points: Rule = {
  ...untimed,
  tunedTo: (settings) => (settings.tieBreak === 'last-gain' ? untimed : withPenalty(untimed, settings)),
};
