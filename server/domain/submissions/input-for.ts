import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import type { TestCase } from '../problems/versions.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** A given input never changes. After the deadline, a contestant who has none practises on the shared one. */
export function hasOwnInput(app: App, { contest, window, pools, given }: OpenedProblem, testCase: TestCase): boolean {
  if (!contest.personalInputs || testCase.kind === 'sample') return false;
  return given.has(testCase.testCaseId) || (pools.has(testCase.testCaseId) && app.clock() < window.dueAt);
}

/** The one place that says which input a contestant has for a test case: the shared one, their own, or none yet. */
export function inputFor(app: App, opened: OpenedProblem, testCase: TestCase): BlobRef | null {
  if (opened.timed && !opened.timed.latest && testCase.kind === 'secret') return null;
  return hasOwnInput(app, opened, testCase) ? (opened.given.get(testCase.testCaseId) ?? null) : testCase.input;
}
