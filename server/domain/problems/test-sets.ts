// A problem's test sets, such as Code Jam's small and large: its top groups, or its test cases of those names.
import { groupedBy } from '../../../common/grouped-by.ts';
import type { ProblemRules, Statement, TestCaseContent } from './model.ts';

/** A set's label ends in one digit. */
const MAX_TEST_SETS = 9;

/** As Google's statements head their limits: "Small dataset 2 (Test set 2 - Visible)". */
const HEADING = /test set (\d)\W{1,4}(visible|hidden)/gi;

export interface TestSet<Test> {
  name: string;
  tests: Test[];
  /** The set's verdicts are meant to be shown after the end. */
  isLarge: boolean;
  /** The sets that must be solved for it to score. */
  requires: string[];
}

export const topGroupOf = (group: string): string => group.split('/')[0] ?? '';

const setOf = ({ name, settings }: TestCaseContent): string =>
  topGroupOf(settings.group) || (/^(small|large)/i.test(name) ? name : '');

/** A problem's test sets, in the order of play. Empty unless its score is the sum of several sets. */
export function testSetsOf<Test extends TestCaseContent>(
  { groups }: ProblemRules,
  secret: Test[],
  { text }: Statement,
): TestSet<Test>[] {
  const bySet = groupedBy(secret, setOf);
  const isSum = groups.every(({ name, aggregation }) => name !== '' || aggregation === 'sum');
  if (!isSum || bySet.has('') || bySet.size < 2 || bySet.size > MAX_TEST_SETS) return [];
  const isSmall = (name: string): boolean => /small/i.test(name);
  const headed = new Map([...text.matchAll(HEADING)].map(([, number, word]) => [Number(number), word?.toLowerCase()]));
  return [...bySet]
    .sort(([a], [b]) => Number(isSmall(b)) - Number(isSmall(a)) || a.localeCompare(b, 'en', { numeric: true }))
    .map(([name, tests], index) => ({
      name,
      tests,
      isLarge: index > 0 && !isSmall(name) && headed.get(index + 1) !== 'visible',
      requires: groups
        .flatMap((group) => (topGroupOf(group.name) === name ? group.requires.map(topGroupOf) : []))
        .filter((other) => other !== name),
    }));
}
