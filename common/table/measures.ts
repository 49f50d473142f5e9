// The measures of predictions: what each takes, and which way is better.

import type { Objective } from '../values.ts';
import * as formulas from './formulas.ts';
import type { NumberKind } from './number-column.ts';

/** What a column may hold. A `label` names a class, and is given its number. A `text` is taken as it is written. */
export type CellKind = NumberKind | 'label' | 'text';

interface Measure {
  name: string;
  objective: Objective;
  truth: CellKind;
  prediction: CellKind;
  of: formulas.Formula;
  /** The measure has no value, or the same for all who are not perfect, where every row's answer is the same. */
  needsVariety?: true;
}

const ofLabels = { objective: 'max', truth: 'label', prediction: 'label' } as const;
const ofNumbers = { objective: 'min', truth: 'number', prediction: 'number' } as const;

const BY_NAME = {
  accuracy: { name: 'Accuracy', ...ofLabels, of: formulas.accuracy },
  'balanced-accuracy': { name: 'Balanced accuracy', ...ofLabels, of: formulas.balancedAccuracy },
  f1: { name: 'F1', objective: 'max', truth: 'binary', prediction: 'binary', of: formulas.f1 },
  'f1-macro': { name: 'Macro F1', ...ofLabels, of: formulas.macroF1 },
  mcc: { name: 'Matthews correlation', ...ofLabels, of: formulas.matthews },
  'quadratic-kappa': {
    name: 'Quadratic kappa',
    objective: 'max',
    truth: 'whole',
    prediction: 'whole',
    of: formulas.quadraticKappa,
    needsVariety: true,
  },
  auc: {
    name: 'AUC',
    objective: 'max',
    truth: 'binary',
    prediction: 'number',
    of: formulas.areaUnderCurve,
    needsVariety: true,
  },
  'log-loss': { name: 'Log loss', objective: 'min', truth: 'binary', prediction: 'probability', of: formulas.logLoss },
  rmse: { name: 'RMSE', ...ofNumbers, of: formulas.rmse },
  mae: { name: 'MAE', ...ofNumbers, of: formulas.mae },
  rmsle: {
    name: 'RMSLE',
    objective: 'min',
    truth: 'above-minus-one',
    prediction: 'above-minus-one',
    of: formulas.rmsle,
  },
  mape: { name: 'MAPE', ...ofNumbers, of: formulas.mape },
  r2: { name: 'R²', ...ofNumbers, objective: 'max', of: formulas.r2, needsVariety: true },
} satisfies Record<string, Measure>;

export type BuiltInMeasure = keyof typeof BY_NAME;

export const MEASURES: Record<BuiltInMeasure, Measure> = BY_NAME;

export const BUILT_IN_MEASURES = Object.keys(MEASURES) as BuiltInMeasure[];

/** `own` is a setter's program, which is stored as the problem's checker. */
export type MeasureName = BuiltInMeasure | 'own';

export const MEASURE_NAMES: MeasureName[] = [...BUILT_IN_MEASURES, 'own'];
