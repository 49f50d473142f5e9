// Which of a revision's test cases can have a personal input for each contestant.

import { needsNoAnswer } from './model.ts';
import { type Revision, secretTestCases } from './revisions.ts';
import type { TestCase } from './versions.ts';

/** Why a secret test case is the same for everybody even in a contest with personal inputs; null if it is not. */
export function whyShared({ rules }: Revision, { recipe }: TestCase): string | null {
  if (rules.puzzle) return 'a puzzle has no input';
  if (!rules.generator || !recipe || recipe.program) return 'it has no generator recipe';
  return rules.solver || needsNoAnswer(rules) ? null : 'the problem has no solver to answer new inputs';
}

export function canBePersonal(revision: Revision, testCase: TestCase): boolean {
  return testCase.kind === 'secret' && whyShared(revision, testCase) === null;
}

export function personalTestCases(revision: Revision): TestCase[] {
  return secretTestCases(revision).filter((testCase) => canBePersonal(revision, testCase));
}
