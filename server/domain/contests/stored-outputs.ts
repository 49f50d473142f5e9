// How uploads count towards the limit on a contestant's outputs in one contest.

import type { App } from '../../base/app.ts';
import { type Revision, secretTestCases } from '../problems/revisions.ts';

const MIN_COUNTED_OUTPUTS = 10;
/** A problem's score is worked out again after each upload, from all of its test cases. */
const TEST_CASES_AS_ONE_OUTPUT = 10;
/** Keen contestants send about this many uploads, so a limit that allows no more must be told beforehand. */
const FEW_UPLOADS = 50;

/** How many outputs an upload counts as. */
export const countedSize = (outputs: number, testCases: number): number =>
  Math.max(outputs, MIN_COUNTED_OUTPUTS, Math.ceil(testCases / TEST_CASES_AS_ONE_OUTPUT));

/** How many uploads for all secret test cases still fit after `stored` outputs. Null while there is room for plenty. */
export function fewUploadsLeft(app: App, stored: number, revision: Revision): number | null {
  const size = countedSize(secretTestCases(revision).length, revision.testSet.length);
  const uploads = Math.max(0, Math.floor((app.settings.limits.storedOutputs - stored) / size));
  return uploads <= FEW_UPLOADS ? uploads : null;
}
