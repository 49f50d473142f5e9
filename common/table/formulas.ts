// The measures of one column of predictions, as scikit-learn defines them. Labels come as the numbers of their classes.

import { getOrInsert } from '../maps.ts';

export type Column = Float64Array;

export type Formula = (truth: Column, predicted: Column) => number;

const meanOf =
  (term: (right: number, given: number) => number): Formula =>
  (truth, predicted) => {
    let sum = 0;
    for (let row = 0; row < truth.length; row++) sum += term(truth[row] as number, predicted[row] as number);
    return sum / truth.length;
  };

export const average = (numbers: ArrayLike<number> & Iterable<number>): number => {
  let sum = 0;
  for (const number of numbers) sum += number;
  return sum / numbers.length;
};

const squaredError = meanOf((right, given) => (right - given) ** 2);

function variance(column: Column): number {
  const mean = average(column);
  return meanOf((value) => (value - mean) ** 2)(column, column);
}

export const accuracy = meanOf((right, given) => Number(right === given));
export const mae = meanOf((right, given) => Math.abs(right - given));
export const mape = meanOf((right, given) => Math.abs(right - given) / Math.max(Math.abs(right), Number.EPSILON));
export const rmse: Formula = (truth, predicted) => Math.sqrt(squaredError(truth, predicted));
export const rmsle: Formula = (truth, predicted) => rmse(truth.map(Math.log1p), predicted.map(Math.log1p));
export const r2: Formula = (truth, predicted) => 1 - squaredError(truth, predicted) / variance(truth);

const lossAt = (chance: number): number => -Math.log(Math.min(1 - Number.EPSILON, Math.max(Number.EPSILON, chance)));

export const logLoss = meanOf((right, given) => lossAt(right ? given : 1 - given));

/** A row's chances are scaled to add up to 1, or giving every class a chance of 1 would be perfect. */
export function classLogLoss(classes: Column, chances: Column[]): number {
  const losses = classes.map((right, row) => {
    const total = chances.reduce((sum, column) => sum + (column[row] as number), 0);
    return lossAt(total && (chances[right]?.[row] as number) / total);
  });
  return average(losses);
}

/** The chance that a positive row is ranked above a negative one, with a tie as a half. */
export function areaUnderCurve(truth: Column, predicted: Column): number {
  const [negatives, positives] = [0, 1].map((label) => predicted.filter((_, row) => truth[row] === label).sort()) as [
    Column,
    Column,
  ];
  let below = 0;
  let upTo = 0;
  let halves = 0;
  for (const given of positives) {
    while ((negatives[below] ?? given) < given) below++;
    while (upTo < negatives.length && (negatives[upTo] as number) <= given) upTo++;
    halves += below + upTo;
  }
  return halves / (2 * positives.length * negatives.length);
}

export function f1(truth: Column, predicted: Column): number {
  const positives = meanOf((right, given) => right + given)(truth, predicted);
  return positives && (2 * meanOf((right, given) => right * given)(truth, predicted)) / positives;
}

/** How many rows have a class, are predicted to have it, and both. */
interface Tally {
  actual: number;
  predicted: number;
  hits: number;
}

/** One for each class that is in either column. */
function talliesOf(truth: Column, predicted: Column): Tally[] {
  const tallies = new Map<number, Tally>();
  const tallyOf = (label: number): Tally => getOrInsert(tallies, label, () => ({ actual: 0, predicted: 0, hits: 0 }));
  truth.forEach((right, row) => {
    const given = predicted[row] as number;
    tallyOf(right).actual += 1;
    tallyOf(given).predicted += 1;
    if (right === given) tallyOf(right).hits += 1;
  });
  return [...tallies.values()];
}

export const balancedAccuracy: Formula = (...columns) =>
  average(talliesOf(...columns).flatMap(({ actual, hits }) => (actual > 0 ? hits / actual : [])));

export const macroF1: Formula = (...columns) =>
  average(talliesOf(...columns).map(({ actual, predicted, hits }) => (2 * hits) / (actual + predicted)));

export function matthews(truth: Column, given: Column): number {
  const tallies = talliesOf(truth, given);
  const sum = (term: (tally: Tally) => number): number => tallies.reduce((total, tally) => total + term(tally), 0);
  const rows = truth.length;
  const spread = (rows ** 2 - sum(({ actual }) => actual ** 2)) * (rows ** 2 - sum(({ predicted }) => predicted ** 2));
  return spread && (rows * sum(({ hits }) => hits) - sum((one) => one.actual * one.predicted)) / Math.sqrt(spread);
}

/** Two labels are as far apart as their places among all the labels that occur. */
export function quadraticKappa(truth: Column, predicted: Column): number {
  const occurring = Float64Array.from(new Set([...new Set(truth), ...new Set(predicted)])).sort();
  const placeOf = new Map(Array.from(occurring, (label, place) => [label, place]));
  const [right, given] = [truth, predicted].map((column) => column.map((label) => placeOf.get(label) as number)) as [
    Column,
    Column,
  ];
  const byChance = variance(right) + variance(given) + (average(right) - average(given)) ** 2;
  return 1 - squaredError(right, given) / byChance;
}
