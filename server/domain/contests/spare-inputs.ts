// Deletes the personal inputs that nobody has been given, and that their contest can no longer use.

import { isDeepStrictEqual } from 'node:util';
import type { App } from '../../base/app.ts';
import { forgetJob } from '../owed-jobs.ts';
import { personalTestCases } from '../problems/personal-test-cases.ts';
import type { Revision } from '../problems/revisions.ts';

function dropInputs(app: App, contestId: number, condition: string, ...parameters: number[]): void {
  const sql = `DELETE FROM personal_inputs WHERE contest_id = ? AND ${condition} RETURNING id`;
  for (const id of app.db.column<number>(sql, contestId, ...parameters)) forgetJob(app, 'personal-input', id);
}

/** By test case, all that decides how its personal inputs are made and checked. */
function makingsIn(revision: Revision): Map<number, unknown> {
  const { generator, validators } = revision.rules;
  return new Map(
    personalTestCases(revision).map(({ testCaseId, recipe, settings }) => [
      testCaseId,
      [generator, validators, recipe, settings.validatorArguments],
    ]),
  );
}

/** Personal inputs that failed get another try, and spares are made again if what makes or checks them has changed. */
export function dropOutdatedSpares(app: App, contestId: number, before: Revision, after: Revision): void {
  const makings = makingsIn(after);
  for (const [testCaseId, making] of makingsIn(before)) {
    const dropped = isDeepStrictEqual(making, makings.get(testCaseId)) ? "state = 'failed'" : "state <> 'given'";
    dropInputs(app, contestId, `test_case_id = ? AND ${dropped}`, testCaseId);
  }
}

/** The jobs are few, and a contest's inputs may be very many, so the search begins with the jobs. */
const UNWANTED = `id IN (SELECT subject_id FROM jobs WHERE kind = 'personal-input' AND contest_id = ?
  AND problem_id NOT IN (SELECT problem_id FROM contest_problems WHERE contest_id = jobs.contest_id))`;

/** Stops making inputs for the problems that have been taken out. Finished ones stay, as a problem may come back. */
export function cancelUnwantedInputs(app: App, contestId: number): void {
  dropInputs(app, contestId, UNWANTED, contestId);
}
