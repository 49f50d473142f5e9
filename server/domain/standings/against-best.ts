// Under the points rule, a minimised test case with no target is scored against the best value that anybody has.

import { shareOf } from '../../../common/values.ts';
import { isValid } from '../../../common/verdict.ts';
import { joined, say } from '../../../common/words/say.ts';
import type { CountedResults } from './counted-results.ts';
import { groupedScore, isPlainSum } from './grouped-score.ts';
import { isForTodaysInput, type SubmissionRecord, type TestSetFacts } from './history.ts';
import { type Cell, type Field, type Rule, totalOf } from './rule.ts';
import { inShares } from './trail.ts';

const WITHOUT_TARGET = say(
  'Where a lower value is better and there is no target, the best value so far earns a test case’s points, and any other earns in proportion.',
);
export const AGAINST_BEST_LEGEND = say('Points fall when somebody finds a better value');

export const isScoredAgainstBest = ({ tests }: TestSetFacts): boolean =>
  tests.some(({ pointsForBest }) => pointsForBest !== null);

/**
 * Scores each such output against the contestant's own lowest value, which orders their outputs as any best value would.
 * A lowest value of 0 counts as half of their next lowest, or their other outputs would earn nothing and have no time.
 */
function againstOwnBest(submissions: SubmissionRecord[], facts: TestSetFacts): SubmissionRecord[] {
  const worth = new Map(facts.tests.map((test) => [test.id, test.pointsForBest]));
  const isComparable = isForTodaysInput(facts);
  const lowest = new Map<number, number>();
  const perfect = new Set<number>();
  for (const output of submissions.flatMap(({ outputs }) => outputs)) {
    const { testCaseId, verdict, value } = output;
    if (!isValid(verdict) || !isComparable(output)) continue;
    if (value === 0) perfect.add(testCaseId);
    else lowest.set(testCaseId, Math.min(value, lowest.get(testCaseId) ?? value));
  }
  const ownBest = (testCaseId: number): number => (lowest.get(testCaseId) ?? 0) / (perfect.has(testCaseId) ? 2 : 1);
  return submissions.map((sent) => ({
    ...sent,
    outputs: sent.outputs.flatMap((output) => {
      const full = worth.get(output.testCaseId) ?? null;
      if (full === null) return output;
      const score = shareOf(sent.share * full, 'min', output.value, ownBest(output.testCaseId));
      return isComparable(output) ? { ...output, score, finalScore: score } : [];
    }),
  }));
}

/** In the standing of the cell, such a test case's score is the most that it can earn. The step across the field does the rest. */
export function cellAgainstBest(plainCell: Rule['cell'], submissions: SubmissionRecord[], facts: TestSetFacts): Cell {
  const cell = plainCell(againstOwnBest(submissions, facts), facts);
  const standing = cell.standing as CountedResults;
  const shares = new Map(submissions.map(({ id, share }) => [id, share]));
  const scores = facts.tests.map(({ pointsForBest }, test) =>
    pointsForBest === null
      ? (standing.scores[test] as number)
      : pointsForBest * (shares.get(standing.submissionIds[test] as number) ?? 0),
  );
  const trail = inShares(cell.steps.map(({ at, score }) => ({ at, level: score })));
  return { ...cell, standing: { ...standing, scores }, trail };
}

export const pointsByTest: Rule['pointsByTest'] = ({ scores, values, facts }, best) =>
  scores.map((score, test) =>
    facts.tests[test]?.pointsForBest == null
      ? facts.weight * score
      : shareOf(facts.weight * score, 'min', values[test] as number, best[test] ?? Number.NaN),
  );

function scoreAgainst(standing: CountedResults, best: number[]): number {
  const { facts, values } = standing;
  const earned = pointsByTest(standing, best);
  // Every row is scored again whenever one changes, and working groups out takes far longer than adding.
  if (facts.groups.every(isPlainSum)) return earned.reduce((sum, score) => sum + score, 0);
  const results = facts.tests.map(({ id }, test) => {
    const score = (earned[test] as number) / (facts.weight || 1);
    return [id, { score, accepted: !Number.isNaN(values[test]) }] as const;
  });
  return facts.weight * groupedScore(new Map(results), facts);
}

function acrossField(field: Field): (cell: Cell) => Cell {
  let best: number[] | null | undefined;
  return (cell) => {
    const standing = cell.standing as CountedResults;
    if (best === undefined) best = isScoredAgainstBest(standing.facts) ? field.bestValues(standing.facts) : null;
    if (!best) return cell;
    const score = scoreAgainst(standing, best);
    const steps = score > 0 ? [{ at: totalOf([cell]).lastGainAt, score }] : [];
    return { ...cell, score, steps, penalty: score > 0 ? cell.penalty : 0 };
  };
}

export const againstBest = (rule: Rule): Rule => ({
  ...rule,
  acrossField,
  words: {
    ...rule.words,
    goal: WITHOUT_TARGET,
    legend: AGAINST_BEST_LEGEND,
    explanation: joined([rule.words.explanation, WITHOUT_TARGET]),
  },
});
