import { parseDecimal } from './numbers.ts';
import { type ComparisonRules, defaultComparison } from './rules.ts';

const KNOWN_FLAGS =
  'case_sensitive, space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance';

/** The rules that the ICPC default validator applies with these flags. A repeated flag's last value wins. */
export function rulesFromValidatorFlags(flags: string[]): ComparisonRules {
  const rules: ComparisonRules = { ...defaultComparison, mode: 'tokens', ignoreCase: true, ignoreSpacing: true };
  const words = flags.values();
  for (const flag of words) {
    switch (flag) {
      case 'case_sensitive':
        rules.ignoreCase = false;
        break;
      case 'space_change_sensitive':
        rules.ignoreSpacing = false;
        break;
      case 'float_absolute_tolerance':
        rules.absoluteTolerance = toleranceOf(flag, words.next().value);
        break;
      case 'float_relative_tolerance':
        rules.relativeTolerance = toleranceOf(flag, words.next().value);
        break;
      case 'float_tolerance':
        rules.absoluteTolerance = rules.relativeTolerance = toleranceOf(flag, words.next().value);
        break;
      default:
        throw new Error(`Unknown validator flag "${flag}". The flags are ${KNOWN_FLAGS}.`);
    }
  }
  return rules;
}

function toleranceOf(flag: string, word: string | undefined): number {
  const tolerance = parseDecimal(word ?? '');
  if (tolerance >= 0) return tolerance;
  const found = word === undefined ? 'nothing follows it' : `found "${word}"`;
  throw new Error(`${flag} needs a number that is zero or more, such as 1e-6, but ${found}.`);
}
