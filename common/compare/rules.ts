import type { MeasureName } from '../table/measures.ts';

/** How a problem's outputs are compared with its answers. */
export interface ComparisonRules {
  mode: 'lines' | 'tokens' | 'exact' | 'table';
  /** Set exactly when outputs are measured as tables. The other rules then do not apply. */
  measure?: MeasureName;
  ignoreCase: boolean;
  ignoreSpacing: boolean;
  ignoreBlankLines: boolean;
  absoluteTolerance: number | null;
  relativeTolerance: number | null;
  /** Regular expressions. What they match in a line of either file is left out of the comparison. */
  masks: string[];
}

export const defaultComparison: ComparisonRules = {
  mode: 'lines',
  ignoreCase: false,
  ignoreSpacing: false,
  ignoreBlankLines: false,
  absoluteTolerance: null,
  relativeTolerance: null,
  masks: [],
};
