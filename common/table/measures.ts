// The measures of predictions, as scikit-learn defines them.

import type { Objective } from '../values.ts';

type Column = Float64Array;

/** What a column may hold. A label is any text, and is given a number. */
type CellKind = 'label' | 'number' | 'probability' | 'binary';

interface Measure {
  name: string;
  objective: Objective;
  truth: CellKind;
  prediction: CellKind;
  of(truth: Column, predicted: Column): number;
}

function mean(truth: Column, predicted: Column, term: (right: number, given: number) => number): number {
  let sum = 0;
  for (let row = 0; row < truth.length; row++) sum += term(truth[row] as number, predicted[row] as number);
  return sum / truth.length;
}

const clipped = (chance: number): number => Math.min(1 - Number.EPSILON, Math.max(Number.EPSILON, chance));

/** The chance that a positive row is ranked above a negative one, with a tie as a half. */
function areaUnderCurve(truth: Column, predicted: Column): number {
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

function f1(truth: Column, predicted: Column): number {
  const positives = mean(truth, predicted, (right, given) => right + given);
  return positives && (2 * mean(truth, predicted, (right, given) => right * given)) / positives;
}

export const MEASURES = {
  accuracy: {
    name: 'Accuracy',
    objective: 'max',
    truth: 'label',
    prediction: 'label',
    of: (...columns) => mean(...columns, (right, given) => Number(right === given)),
  },
  rmse: {
    name: 'RMSE',
    objective: 'min',
    truth: 'number',
    prediction: 'number',
    of: (...columns) => Math.sqrt(mean(...columns, (right, given) => (right - given) ** 2)),
  },
  mae: {
    name: 'MAE',
    objective: 'min',
    truth: 'number',
    prediction: 'number',
    of: (...columns) => mean(...columns, (right, given) => Math.abs(right - given)),
  },
  'log-loss': {
    name: 'Log loss',
    objective: 'min',
    truth: 'binary',
    prediction: 'probability',
    of: (...columns) => mean(...columns, (right, given) => -Math.log(clipped(right ? given : 1 - given))),
  },
  auc: { name: 'AUC', objective: 'max', truth: 'binary', prediction: 'number', of: areaUnderCurve },
  f1: { name: 'F1', objective: 'max', truth: 'binary', prediction: 'binary', of: f1 },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
