import { isDeepStrictEqual } from 'node:util';
import type { ProblemRules } from './model.ts';
import { type Revision, secretTestCases } from './revisions.ts';
import type { TestCase } from './versions.ts';

/** An output is judged by the newest answer to the input that it was sent for, and earns the test case's newest points. */
export function versionToJudgeBy({ history }: Revision, { testCaseId, input }: TestCase): TestCase {
  const versions = history.get(testCaseId) ?? [];
  const newest = versions[0];
  const sameInput = versions.find((version) => version.input.hash === input.hash);
  if (!newest || !sameInput) throw new Error(`A revision does not know an input of test case ${testCaseId}.`);
  if (newest === sameInput) return newest;
  return { ...sameInput, settings: { ...sameInput.settings, maxScore: newest.settings.maxScore } };
}

const RULE_PARTS = {
  solver: ({ solver, solverOverrules }) => [solver, solverOverrules],
  checker: ({ checkers }) => checkers,
  comparison: ({ comparison }) => comparison,
  'accepted answers': ({ puzzle }) => puzzle,
  objective: ({ objective }) => objective,
  visualiser: ({ visualiser }) => visualiser,
  validator: ({ validators }) => validators,
  generator: ({ generator }) => generator,
} satisfies Record<string, (rules: ProblemRules) => unknown>;

export function changedParts(before: ProblemRules, after: ProblemRules): string[] {
  return Object.entries(RULE_PARTS).flatMap(([name, of]) => (isDeepStrictEqual(of(before), of(after)) ? [] : name));
}

const rulesJudgeAlike = (before: ProblemRules, after: ProblemRules): boolean =>
  changedParts(before, after).every((part) => ['validator', 'generator', 'visualiser'].includes(part));

/** Whether every output that `before` could judge gets the same result by `after`. */
export function judgeAlike(before: Revision, after: Revision): boolean {
  const judgedBy = (revision: Revision, version: TestCase): unknown => {
    const { suppliedAnswer, settings } = versionToJudgeBy(revision, version);
    const answer = revision.rules.solverOverrules ? null : suppliedAnswer?.hash;
    return [answer, settings.maxScore, settings.target, settings.comparison, settings.checkerArguments];
  };
  const isAlike = (version: TestCase): boolean =>
    isDeepStrictEqual(judgedBy(before, version), judgedBy(after, version));
  return rulesJudgeAlike(before.rules, after.rules) && [...before.history.values()].flat().every(isAlike);
}

/** Whether the same results make the same standings. A new test case or input changes none, as earlier solves stand. */
export function rankAlike(before: Revision, after: Revision): boolean {
  const places = ({ testSet }: Revision): Map<number, string> =>
    new Map(
      testSet
        .filter(({ testCaseId }) => before.history.has(testCaseId))
        .map(({ testCaseId, kind, settings }) => [testCaseId, `${kind} ${settings.group}`]),
    );
  return isDeepStrictEqual([places(before), before.rules.groups], [places(after), after.rules.groups]);
}

/** A key for each pair of secret test case and input. */
export function secretInputs(revision: Revision): Set<string> {
  return new Set(secretTestCases(revision).map(({ testCaseId, input }) => `${testCaseId} ${input.hash}`));
}
