// Secret test cases with the same input, judged in the same way, need be answered only once.
import { groupedBy } from '../../../common/grouped-by.ts';
import { perObject } from '../../../common/maps.ts';
import type { App } from '../../base/app.ts';
import { type Revision, secretTestCases } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import type { GatheredOutput } from './gather-outputs.ts';
import type { OpenedProblem } from './opened-problem.ts';
import { testRows } from './test-rows.ts';

/** Each test case's twins, itself included. A test case that has no twin is not listed. */
export const twinsIn = perObject((revision: Revision): Map<number, TestCase[]> => {
  const alike = groupedBy(secretTestCases(revision), ({ input, suppliedAnswer, settings }) =>
    JSON.stringify([input.hash, suppliedAnswer?.hash, settings.comparison, settings.checkerArguments]),
  );
  const families = [...alike.values()].filter((family) => family.length > 1);
  return new Map(families.flatMap((family) => family.map(({ testCaseId }) => [testCaseId, family])));
});

/** Copies each output to its test case's twins, except to a twin that has been given an output of its own. */
export function copiesForTwins(app: App, opened: OpenedProblem, outputs: GatheredOutput[]): GatheredOutput[] {
  const twins = twinsIn(opened.revision);
  const families = new Set(outputs.map(({ testCase }) => twins.get(testCase.testCaseId) ?? []));
  const alike = [...families].flat();
  if (alike.length === 0) return [];
  const rows = testRows(app, opened, alike);
  const lastSent = new Map(rows.map(({ id, latest }) => [id, latest?.outputHash]));
  const open = new Set(rows.flatMap(({ id, personal }) => (personal ? [] : id)));
  for (const { testCase } of outputs) open.delete(testCase.testCaseId);
  const spread = new Set<TestCase[]>();
  return outputs.flatMap((output) => {
    const family = twins.get(output.testCase.testCaseId);
    if (!family || spread.has(family) || output.input.hash !== output.testCase.input.hash) return [];
    spread.add(family);
    const follows = ({ testCaseId: id }: TestCase): boolean =>
      open.has(id) && [undefined, lastSent.get(output.testCase.testCaseId)].includes(lastSent.get(id));
    return family.filter(follows).map((testCase) => ({ ...output, testCase }));
  });
}
