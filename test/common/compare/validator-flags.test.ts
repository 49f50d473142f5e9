import { expect, test } from 'vitest';
import { defaultComparison } from '../../../common/compare/rules.ts';
import { rulesFromValidatorFlags } from '../../../common/compare/validator-flags.ts';

test.each([
  [[], {}],
  [['case_sensitive', 'space_change_sensitive'], { ignoreCase: false, ignoreSpacing: false }],
  [['float_tolerance', '1e-6'], { absoluteTolerance: 1e-6, relativeTolerance: 1e-6 }],
  [
    ['float_absolute_tolerance', '.5', 'float_relative_tolerance', '0'],
    { absoluteTolerance: 0.5, relativeTolerance: 0 },
  ],
])('%j', (flags, changed) => {
  const lenient = { ...defaultComparison, mode: 'tokens', ignoreCase: true, ignoreSpacing: true };
  expect(rulesFromValidatorFlags(flags)).toEqual({ ...lenient, ...changed });
});

test.each([
  [['ignore_case'], 'Unknown validator flag "ignore_case"'],
  [['float_tolerance'], 'nothing follows it'],
  ...['-1', '0x1', '1,5', '1e999', '1 2', ''].map((word) => [['float_tolerance', word], `found "${word}"`]),
])('%j is refused', (flags, message) => {
  expect(() => rulesFromValidatorFlags(flags)).toThrow(message);
});
