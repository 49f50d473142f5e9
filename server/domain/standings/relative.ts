import { beats, FULL_MARKS, shareOf } from '../../../common/values.ts';
import { joined, say } from '../../../common/words/say.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { isWithheld } from '../contests/validate-settings.ts';
import { AGAINST_BEST_LEGEND } from './against-best.ts';
import { type Chosen, type CountedResults, candidatesIn, chooseAfter } from './counted-results.ts';
import { inOrderSent, isForTodaysInput, type SubmissionRecord, type TestSetFacts } from './history.ts';
import { refuseWhatNeedsPoints } from './icpc.ts';
import { plainPoints, scoredCell, VALUE_ORDER_WORDS, withValueOrder } from './points.ts';
import type { Cell, Field, Rule } from './rule.ts';
import { inShares, thinned } from './trail.ts';

/** What the `earlier` results would earn if the `latest` were the best. */
function against(latest: Chosen, earlier: Chosen, { objective }: TestSetFacts): number {
  let sum = 0;
  for (const [id, { value }] of earlier) sum += shareOf(FULL_MARKS, objective, value, latest.get(id)?.value ?? value);
  return sum;
}

/** The score is left to the step across the field. The cell's one step says when its counted results last changed. */
function relativeCell(submissions: SubmissionRecord[], facts: TestSetFacts): Cell {
  const isForToday = isForTodaysInput(facts);
  let chosen: Chosen = new Map();
  const changes: { at: number; chosen: Chosen }[] = [];
  for (const sent of inOrderSent(submissions)) {
    const before = chosen;
    const fresh = candidatesIn(sent, facts, isForToday);
    if (fresh.size === 0) continue;
    chosen = chooseAfter(before, fresh, facts, (one, other) => beats(facts.objective, one.value, other.value));
    const isSame =
      before.size === chosen.size && [...fresh.keys()].every((id) => before.get(id)?.value === chosen.get(id)?.value);
    if (!isSame) changes.push({ at: sent.at, chosen });
  }
  const steps = changes.slice(-1).map(({ at }) => ({ at, score: 0 }));
  const cell = scoredCell(submissions, facts, chosen, steps);
  if (changes.length > 1)
    cell.trail = inShares(
      thinned(changes).map((then) => ({ at: then.at, level: against(chosen, then.chosen, facts) })),
    );
  return facts.isOpenEnded ? withValueOrder(cell) : cell;
}

/** A value that beats `best` earns full marks too, so a contestant's own can be laid over the public field. */
const pointsFor = ({ weight, objective }: TestSetFacts, value: number, best: number | undefined): number =>
  shareOf(weight * FULL_MARKS, objective, value, best ?? Number.NaN);

function acrossField(field: Field): (cell: Cell) => Cell {
  let best: number[] | undefined;
  return (cell) => {
    const { values, facts } = cell.standing as CountedResults;
    best ??= field.bestValues(facts);
    let score = 0;
    for (let test = 0; test < values.length; test++) score += pointsFor(facts, values[test] as number, best[test]);
    return { ...cell, score, steps: cell.steps.map(({ at }) => ({ at, score })) };
  };
}

function refusal(fields: ContestFields): Refusal | null {
  const { personalInputs, wholeSubmissions, counts, durationMinutes, problems } = fields;
  const isAnyShown =
    problems.length > 0 ? !problems.every((one) => isWithheld(fields, one)) : fields.verdicts !== 'after-end';
  if (durationMinutes && isAnyShown)
    return invalid(
      'With own clocks, relative points would reveal others’ results. Withhold the verdicts until after the end.',
    ).at('verdicts');
  if (personalInputs)
    return invalid('The relative ranking cannot go with personal inputs, whose values do not compare.').at('rule');
  const why = 'Under this ranking, the best whole submission would depend on others’ results. Count the last one.';
  return wholeSubmissions && (counts ? counts === 'best' : isAnyShown)
    ? invalid(why).at('counts')
    : refuseWhatNeedsPoints(fields);
}

export const relative: Rule = {
  ...plainPoints,
  cell: relativeCell,
  acrossField,
  pointsByTest: ({ values, facts }, best) => values.map((value, test) => pointsFor(facts, value, best[test])),
  worthOf: (_criteria, { weight }) => weight * FULL_MARKS,
  warnings: ({ isOpenEnded }) =>
    isOpenEnded
      ? []
      : [
          'it is no optimisation problem, so its scores stand in for values. If its checker gives a value, say whether that is to be minimised or maximised.',
        ],
  refusal,
  defaultCap: null,
  combinesGroups: false,
  words: {
    choice: 'Relative: each value against the best',
    goal: say(
      'The best value so far earns full points, and others earn in proportion, so points fall when somebody does better.',
    ),
    legend: AGAINST_BEST_LEGEND,
    explanation: joined([
      say('Each test case is worth 100 points, times its problem’s weight.'),
      say(
        'The best value so far earns them all, and any other earns in proportion. Ties go to whoever last changed a result earlier.',
      ),
      VALUE_ORDER_WORDS,
    ]),
    progress: plainPoints.words.progress,
  },
};
