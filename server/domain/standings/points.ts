import * as format from '../../../common/format.ts';
import { beats } from '../../../common/values.ts';
import { roundedScore, shownPoints } from '../../../common/verdict.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, say } from '../../../common/words/say.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { isWithheld } from '../contests/misfits.ts';
import { groupedScore } from './grouped-score.ts';
import type { Sent, TestSetFacts } from './history.ts';
import { counts, inOrderSent, isUndecided } from './history.ts';
import { pendingInWords } from './icpc.ts';
import type { Cell, Rule, ShownCell } from './rule.ts';
import type { Candidate, Chosen } from './standing.ts';
import { candidatesIn, chooseAfter, finalised, standingOf } from './standing.ts';
import { withPenalty } from './timed-points.ts';
import { foldTries, requiredOf } from './tries.ts';

/** By score, which a target caps, and then by value. */
const isBetterBy =
  ({ objective }: TestSetFacts) =>
  (one: Candidate, other: Candidate): boolean =>
    one.score === other.score ? beats(objective, one.value, other.value) : one.score > other.score;

/** A score may still change after every test case is accepted, so nothing pending is passed over. */
export function scoredCell(submissions: Sent[], facts: TestSetFacts, chosen: Chosen, steps: Cell['steps']): Cell {
  const pending = inOrderSent(submissions).filter(({ outputs }) => outputs.some(isUndecided));
  const mayLose = facts.counts !== 'best' || facts.wholeSubmissions;
  const isLost = mayLose && facts.tests.some(({ id }) => !chosen.get(id)?.accepted);
  return {
    score: steps.at(-1)?.score ?? 0,
    steps,
    standing: standingOf(finalised(chosen), facts),
    solvedAt: isLost ? null : (foldTries(submissions, facts).find(({ kind }) => kind === 'solved')?.at ?? null),
    rejected: 0,
    pending: pending.length,
    firstPendingAt: pending[0]?.at ?? null,
    penalty: 0,
  };
}

const sumOf = (chosen: Chosen): number => [...chosen.values()].reduce((sum, { value }) => sum + value, 0);

function pointsCell(submissions: Sent[], facts: TestSetFacts): Cell {
  // Nothing carries over between timed attempts.
  const byAttempt = new Map<number | undefined, Chosen>();
  const steps: Cell['steps'] = [];
  let [standing, shownScore]: [Chosen, number] = [new Map(), 0];
  for (const sent of inOrderSent(submissions)) {
    const fresh = candidatesIn(sent, facts, (output) => counts(facts, output));
    if (fresh.size === 0) continue;
    const chosen = chooseAfter(byAttempt.get(sent.attempt?.id) ?? new Map(), fresh, facts, isBetterBy(facts));
    byAttempt.set(sent.attempt?.id, chosen);
    // A test case added later does not pull down a group's minimum or average.
    const required = new Set(requiredOf(sent, facts));
    const secret = new Map([...facts.secret].filter(([id]) => required.has(id) || chosen.has(id)));
    const scoreOf = (results: Chosen): number => facts.weight * groupedScore(results, { secret, groups: facts.groups });
    // What stands is picked by public values, and scores by final ones.
    const shown = roundedScore(scoreOf(chosen));
    const gain = shown - shownScore;
    const isNoBetter =
      gain === 0 &&
      facts.wholeSubmissions &&
      standing.size > 0 &&
      !beats(facts.objective, sumOf(chosen), sumOf(standing));
    if (facts.counts === 'best' && (gain < 0 || isNoBetter)) continue;
    [standing, shownScore] = [chosen, shown];
    const score = scoreOf(finalised(chosen));
    if (roundedScore(score) !== roundedScore(steps.at(-1)?.score ?? 0)) steps.push({ at: sent.at, score });
  }
  return scoredCell(submissions, facts, standing, steps);
}

/** Where there is always a better output, none earns a tick. */
const isSolved = ({ solvedAt, standing }: Cell): boolean => solvedAt !== null && !standing?.facts.isOpenEnded;

function showCell(cell: Cell): ShownCell {
  const { score, pending } = cell;
  if (pending) return { kind: 'pending', main: joined(['?', said.score(score)], ' '), small: pendingInWords(pending) };
  if (isSolved(cell)) return { kind: 'solved', main: joined(['✓', said.score(score)], ' '), small: '' };
  return {
    kind: score ? (cell.standing?.facts.isOpenEnded ? 'valued' : 'partial') : 'tried',
    main: said.score(score),
    small: '',
  };
}

function warnings({ objective, tests }: TestSetFacts): string[] {
  const lacking = objective === 'min' ? tests.filter(({ target }) => target === null).length : 0;
  const remedy = 'Give them targets, or choose the relative ranking, which needs none.';
  return lacking > 0
    ? [
        `it is minimised, but has no target for ${format.count(lacking, 'test case')}, where a higher value would earn more. ${remedy}`,
      ]
    : [];
}

function refusal(fields: ContestFields): Refusal | null {
  const countsBest = fields.counts ? fields.counts === 'best' : !fields.problems.some((one) => isWithheld(fields, one));
  return fields.late?.length && !countsBest
    ? invalid('With a late policy the best output must count, or a late upload could lower a score.').at('counts')
    : null;
}

export const plainPoints: Rule = {
  refusal,
  cell: pointsCell,
  compare: (a, b) => b.score - a.score || a.lastGainAt - b.lastGainAt,
  pointsByTest: ({ scores, facts }) => scores.map((score) => facts.weight * score),
  worthOf: ({ maxScore }, { weight }) => maxScore && maxScore * weight,
  warnings,
  adjusts: 'score',
  capsOutputs: true,
  defaultCap: 50,
  scoresTestCases: true,
  combinesGroups: true,
  totals: [{ heading: say('Score'), of: ({ score }) => said.score(score) }],
  showCell,
  showOwnCell: (cell) => ({
    kind: isSolved(cell) ? 'accepted' : cell.standing?.facts.isOpenEnded ? '' : 'partial',
    text: say('You have {points}', { points: said.points(cell.score) }),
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

export const points: Rule = {
  ...plainPoints,
  tunedTo: (settings) => (settings.tieBreak === 'last-gain' ? plainPoints : withPenalty(plainPoints, settings)),
};
