import { measureOf } from '../../../common/checker-kinds.ts';
import type { App } from '../../base/app.ts';
import { answerFor } from '../problems/answers.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { tableReading } from '../problems/table-readings.ts';
import type { TestCase } from '../problems/versions.ts';
import type { ContestProblem } from './contests.ts';
import { revisionPlayed } from './revision-played.ts';

/** Whether this is a prediction problem whose answers have no private rows, so that no output gets a final value. */
export function hasOnlyPublicRows(app: App, problem: ContestProblem): boolean {
  const played = revisionPlayed(app, problem);
  const { rules } = played;
  if (!measureOf(rules)) return false;
  const isAllPublic = (test: TestCase): boolean =>
    tableReading(app, rules, test, answerFor(app, rules, test, test.input.hash))?.rows.private === 0;
  const tests = secretTestCases(played);
  return tests.length > 0 && tests.every(isAllPublic);
}
