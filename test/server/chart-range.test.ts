import { expect, it } from 'vitest';
import { raceRange } from '../../server/web/scoreboard/chart-range.ts';

const fromZero = (...finals) => finals.map((final) => [0, final]);

it('fits the axis to a close race, whoever is far behind', () =>
  expect(raceRange(fromZero(10_000, 9694, 3000))).toEqual([9380, 10_000]));

it('starts from 0 for a lone leader, or one who is far ahead', () => {
  expect(raceRange(fromZero(100))).toEqual([0, 100]);
  expect(raceRange(fromZero(100, 20))).toEqual([0, 100]);
});

it('has two ends with different labels for a single value', () => {
  expect(raceRange([[-1_585_260]])).toEqual([-1_590_000, -1_580_000]);
  expect(raceRange([[2000]])).toEqual([1999, 2000]);
});
