// The value rule gives no points. It ranks one problem by its values, as a prediction contest's board does.

import { decimalsFor, VALUE_DECIMALS } from '../../../common/decimals.ts';
import { duration } from '../../../common/format.ts';
import { beats } from '../../../common/values.ts';
import { POINT } from '../../../common/verdict.ts';
import * as said from '../../../common/words/quantities.ts';
import { joined, say, type Text } from '../../../common/words/say.ts';
import { invalid, type Refusal } from '../../base/refusal.ts';
import type { ContestFields } from '../contests/contest-fields.ts';
import { type Chosen, type CountedResults, candidatesIn, chooseAfter, finalised } from './counted-results.ts';
import { inOrderSent, isForTodaysInput, type SubmissionRecord, type TestSetFacts } from './history.ts';
import { pendingInWords, refuseWhatNeedsPoints } from './icpc.ts';
import { plainPoints, scoredCell } from './points.ts';
import { type Cell, type Rule, type ShownCell, type Total, totalOf } from './rule.ts';
import { thinned } from './trail.ts';

/** Where a cell with these values stands. NaN means no value. `at` is the time of its last upload that counts. */
function standingOf(
  values: number[],
  { objective }: TestSetFacts,
  at: number,
): Pick<Cell, 'score' | 'steps' | 'value' | 'valueOrder'> {
  const valid = values.filter((value) => !Number.isNaN(value));
  if (valid.length === 0) return { score: 0, steps: [] };
  const value = valid.reduce((sum, one) => sum + one);
  const score = valid.length * POINT;
  const valueOrder = { validOutputs: valid.length, merit: objective === 'min' ? 0 - value : value };
  return { score, steps: [{ at, score }], value, valueOrder };
}

function isBetter(one: Chosen, other: Chosen, { tests, objective }: TestSetFacts): boolean {
  const sumOf = (chosen: Chosen): number => tests.reduce((sum, { id }) => sum + (chosen.get(id)?.value ?? 0), 0);
  return one.size === other.size ? beats(objective, sumOf(one), sumOf(other)) : one.size > other.size;
}

function valueCell(submissions: SubmissionRecord[], facts: TestSetFacts): Cell {
  const isForToday = isForTodaysInput(facts);
  // Nothing carries over between timed attempts.
  const byAttempt = new Map<number | undefined, Chosen>();
  let standing: Chosen = new Map();
  const changes: { at: number; standing: Chosen }[] = [];
  for (const sent of inOrderSent(submissions)) {
    const fresh = candidatesIn(sent, facts, isForToday);
    if (fresh.size === 0) continue;
    const before = byAttempt.get(sent.attempt?.id) ?? new Map();
    const chosen = chooseAfter(before, fresh, facts, (one, other) => beats(facts.objective, one.value, other.value));
    byAttempt.set(sent.attempt?.id, chosen);
    if (facts.counts === 'best' && !isBetter(chosen, standing, facts)) continue;
    standing = chosen;
    changes.push({ at: sent.at, standing });
  }
  const cell = scoredCell(submissions, facts, standing, []);
  const { values, submissionIds } = cell.standing as CountedResults;
  const counted = new Set(submissionIds);
  const at = submissions.reduce((last, sent) => (counted.has(sent.id) ? Math.max(last, sent.at) : last), 0);
  // A sum of fewer values does not compare.
  const trail = thinned(changes.filter((then) => then.standing.size === standing.size)).map((then) => ({
    at: then.at,
    level: [...finalised(then.standing).values()].reduce((sum, { value }) => sum + value, 0),
  }));
  return { ...cell, ...standingOf(values, facts, at), trail };
}

function refusal(fields: ContestFields): Refusal | null {
  const { problems, personalInputs } = fields;
  if (problems.length > 1)
    return invalid('The value ranking takes one problem. Choose one, or the relative ranking.').at('rule');
  if (problems.some(({ weight = 1 }) => weight !== 1))
    return invalid('The value ranking gives no points, so there is nothing to weigh. Leave the weight at 1.').at(
      'rule',
    );
  if (personalInputs)
    return invalid('The value ranking cannot go with personal inputs, whose values do not compare.').at('rule');
  return refuseWhatNeedsPoints(fields);
}

function showCell({ pending, standing, steps: [step], valueOrder }: Cell): ShownCell {
  const tally = { done: valueOrder?.validOutputs ?? 0, all: standing?.values.length ?? 0 };
  const main = step ? duration(step.at) : '';
  if (pending) return { kind: 'pending', main: joined(['?', main], ' '), small: pendingInWords(pending) };
  if (!step) return { kind: 'tried', main: '✗', small: '' };
  return { kind: 'valued', main, small: tally.all > 1 ? say('{done, number} of {all, number} valid', tally) : '' };
}

const shownValue = ({ value }: Pick<Total, 'value'>, decimals: number): Text =>
  value === undefined ? '–' : said.fixed(value, decimals);

/** Only where every test case has a target. It comes before a row that merely equals it. */
function baselineOf(facts: TestSetFacts): Total | null {
  const targets = facts.tests.map(({ target }) => target ?? Number.NaN);
  if (targets.length === 0 || targets.includes(Number.NaN)) return null;
  return { ...totalOf([{ ...valueCell([], facts), ...standingOf(targets, facts, 0) }]), lastGainAt: -1 };
}

function valueRule(facts?: TestSetFacts): Rule {
  const name = said.measure(facts?.measure ?? '');
  const direction = facts?.objective === 'min' ? say('A lower value is better.') : say('A higher value is better.');
  return {
    ...plainPoints,
    suitedTo: (_rule, [problem]) => valueRule(problem),
    byValue: { name, baseline: facts ? baselineOf(facts) : null },
    cell: valueCell,
    compare: (a, b) => b.validOutputs - a.validOutputs || b.merit - a.merit || a.lastGainAt - b.lastGainAt,
    pointsByTest: () => [],
    worthOf: () => null,
    refusal,
    adjusts: null,
    defaultCap: null,
    combinesGroups: false,
    totals: [{ heading: name, of: shownValue }],
    showCell,
    showOwnCell: (cell) => ({
      kind: '',
      text:
        cell.value === undefined
          ? say('Sent')
          : joined([name, shownValue(cell, decimalsFor([cell.value], VALUE_DECIMALS))], ' '),
    }),
    words: {
      choice: 'Value: one problem’s own value, such as an accuracy',
      goal: '',
      legend: say('The time is that of the upload that counts'),
      explanation: joined([
        facts && facts.tests.length > 1
          ? say(
              'Ranked by more valid test cases, then by the sum of their values before any rounding, then by the earlier upload.',
            )
          : say('Ranked by the value before any rounding, then by the earlier upload.'),
        facts && direction,
      ]),
      progress: say('The leaders’ values against time since the start'),
    },
    exported: {
      totals: { [facts?.measure || 'value']: ({ value }) => value ?? '' },
      cell: { valid: (cell) => cell?.valueOrder?.validOutputs ?? 0 },
    },
  };
}

export const value = valueRule();
