import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Judge } from '../../base/judge.ts';
import { deadlineOf } from '../contests/schedule.ts';
import { canBePersonal } from '../inputs/personal-tests.ts';
import type { TestCase } from '../problems/versions.ts';
import type { Seat } from './seat.ts';

/** After their deadline nothing is at stake, so whoever has no input of their own practises on the shared one. */
export function hasOwnInput(judge: Judge, { contest, contestant, revision, given }: Seat, testCase: TestCase): boolean {
  if (!contest.personalInputs || !canBePersonal(revision, testCase)) return false;
  return given.has(testCase.testCaseId) || judge.clock() < deadlineOf(contest, contestant);
}

/** The one place that says which input a contestant has for a test case: the shared one, their own, or none yet. */
export function inputFor(judge: Judge, seat: Seat, testCase: TestCase): BlobRef | null {
  if (seat.timed && !seat.timed.latest && testCase.kind === 'secret') return null;
  return hasOwnInput(judge, seat, testCase) ? (seat.given.get(testCase.testCaseId) ?? null) : testCase.input;
}
