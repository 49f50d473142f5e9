import type { MeasureName } from '../table/measures.ts';

/** How a problem's outputs are compared with its answers. */
export interface ComparisonRules {
  mode: 'lines' | 'tokens' | 'exact' | 'table';
  /** For a table, and only for one. The other rules do not bear on it. */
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
