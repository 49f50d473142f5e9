// The rules as pure functions, with no judge running.

import { describe, expect, it } from 'vitest';
import { POINT } from '../../common/verdict.ts';
import { firstAfter } from '../../server/domain/contests/next-instant.ts';
import { cellOf } from '../../server/domain/standings/adjustments.ts';
import { masked, withoutFinalValues } from '../../server/domain/standings/freeze.ts';
import { groupedScore } from '../../server/domain/standings/grouped-score.ts';
import { points } from '../../server/domain/standings/points.ts';

const TESTS = [1, 2];

const factsWith = (changes) => ({
  secret: new Map(TESTS.map((id) => [id, ''])),
  tests: TESTS.map((id) => ({ id, versionId: id, name: `${id}`, target: null, pointsForBest: null })),
  groups: [],
  objective: 'max',
  isOpenEnded: false,
  weight: 1,
  counts: 'best',
  isBlind: false,
  wholeSubmissions: false,
  requiredOfAll: new Map(),
  secretIn: () => TESTS,
  hasInputSince: () => false,
  ...changes,
});

/** Each upload is a list of its points on each test case, in which 0 is a wrong answer and null is no output. */
const historyOf = (uploads, more = {}) =>
  uploads.map((scores, index) => ({
    id: index + 1,
    at: index,
    share: 1,
    isChosen: null,
    revisionId: 1,
    attempt: null,
    outputs: scores.flatMap((value, test) => {
      const result = { verdict: value ? 'partial' : 'wrong-answer', value, score: value * POINT, finalValue: null };
      return value === null ? [] : { testCaseId: TESTS[test], versionId: TESTS[test], repeated: false, ...result };
    }),
    ...more,
  }));

const scoreOf = (history, facts = {}, adjustments = []) =>
  cellOf(points, history, factsWith(facts), adjustments).score / POINT;

describe('under points, the uploads 9 and 1, then 2 and 5, then a wrong answer and nothing', () => {
  const history = historyOf([
    [9, 1],
    [2, 5],
    [0, null],
  ]);

  it.each([
    ['the best on each test case', {}, 14],
    ['the last valid one on each', { counts: 'last' }, 7],
    ['the last one, right or wrong, where verdicts are withheld', { counts: 'last', isBlind: true }, 5],
    ['the best whole upload', { wholeSubmissions: true }, 10],
    ['the best whole upload, until one is chosen', { counts: 'chosen' }, 10],
    ['twice as much with a weight of 2', { weight: 2 }, 28],
    ['only what is still a test case', { secret: new Map([[2, '']]) }, 5],
    ['nothing for an input that has been replaced and required', { requiredOfAll: new Map([[1, 9]]) }, 5],
  ])('earn %s', (_, facts, score) => expect(scoreOf(history, facts)).toBe(score));

  it('earn nothing after the last late step', () => {
    expect(scoreOf(history.map((one) => ({ ...one, share: 0 })))).toBe(0);
  });

  it('earn only what came before a freeze, and show the rest as pending', () => {
    const cell = cellOf(
      points,
      history.flatMap((one) => masked(one, 1)),
      factsWith({}),
      [],
    );
    expect([cell.score / POINT, cell.pending]).toEqual([10, 2]);
  });

  it('earn the final value of the chosen upload, once that is shown', () => {
    const final = (one) => one.outputs.map((output) => ({ ...output, finalValue: 1, finalScore: POINT }));
    const released = history.map((one) => ({ ...one, isChosen: one.id === 2, outputs: final(one) }));
    expect(scoreOf(released, { counts: 'chosen' })).toBe(2);
    expect(scoreOf(released.map(withoutFinalValues), { counts: 'chosen' })).toBe(10);
  });
});

it.each([
  ['sum', 10],
  ['avg', 5],
  ['min', 4],
  ['max', 6],
  ['pass-fail', 0],
])('a group under %s makes %i of 4 and 6, of which only 6 is accepted', (aggregation, score) => {
  const results = new Map([
    [1, { score: 4, accepted: false }],
    [2, { score: 6, accepted: true }],
  ]);
  const layout = { secret: new Map(TESTS.map((id) => [id, 'g'])), groups: [{ name: 'g', aggregation, requires: [] }] };
  expect(groupedScore(results, layout)).toBe(score);
});

it('the next instant is the first that is still to come', () => {
  expect([firstAfter(5, [9, 5, null, 7, Infinity]), firstAfter(5, [1, Infinity])]).toEqual([7, null]);
});
