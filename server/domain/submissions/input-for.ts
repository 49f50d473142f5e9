import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import type { TestCase } from '../problems/versions.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** One that is given never changes. After their deadline nothing is at stake, so whoever has no input of their own practises on the shared one. */
export function hasOwnInput(app: App, { contest, window, pools, given }: OpenedProblem, testCase: TestCase): boolean {
  if (!contest.personalInputs || testCase.kind === 'sample') return false;
  return given.has(testCase.testCaseId) || (pools.has(testCase.testCaseId) && app.clock() < window.dueAt);
}

/** The one place that says which input a contestant has for a test case: the shared one, their own, or none yet. */
export function inputFor(app: App, opened: OpenedProblem, testCase: TestCase): BlobRef | null {
  if (opened.timed && !opened.timed.latest && testCase.kind === 'secret') return null;
  return hasOwnInput(app, opened, testCase) ? (opened.given.get(testCase.testCaseId) ?? null) : testCase.input;
}
