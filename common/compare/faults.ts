import type { ComparisonRules } from './rules.ts';

/** The ways in which two texts can differ, as bits of a set. */
export const Fault = {
  letterCase: 1,
  spacing: 2,
  blankLines: 4,
  lineBreaks: 8,
  /** Blanks at the end of a line, or blank lines at the end of the text. */
  trailingSpace: 16,
  decimalComma: 32,
  value: 64,
  outOfTolerance: 128,
  notANumber: 256,
  missingValue: 512,
  extraValue: 1024,
} as const;

const WHITESPACE_FAULTS = Fault.spacing | Fault.blankLines | Fault.lineBreaks | Fault.trailingSpace;

/** The faults that leave every value right. */
export const FORM_FAULTS = WHITESPACE_FAULTS | Fault.letterCase | Fault.decimalComma;

export function faultsAllowedBy(rules: ComparisonRules): number {
  const letterCase = rules.ignoreCase ? Fault.letterCase : 0;
  if (rules.mode === 'tokens') return letterCase | (rules.ignoreSpacing ? WHITESPACE_FAULTS : 0);
  const spacing = rules.ignoreSpacing ? Fault.spacing : 0;
  return letterCase | spacing | (rules.ignoreBlankLines ? Fault.blankLines : 0) | Fault.trailingSpace;
}
