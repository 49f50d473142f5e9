import { pace as giveWay } from '../../../common/text/pace.ts';
import type { App } from '../../base/app.ts';
import { type OwnResults, ownResults } from '../../domain/standings/own-results.ts';
import type { Standings } from '../../domain/standings/standings.ts';
import { type AttemptState, attemptState } from '../../domain/submissions/attempt-state.ts';
import type { OpenedProblem } from '../../domain/submissions/opened-problem.ts';
import { type Pace, paceOf } from '../../domain/submissions/pauses.ts';
import { testRows } from '../../domain/submissions/test-rows.ts';
import { type ShownTest, shownTests } from './shown-tests.ts';

export interface OwnProgress {
  own: OwnResults;
  tests: ShownTest[];
  attempt: AttemptState | null;
  pace: Pace;
}

/** Where a contestant stands on a problem. Each part reads their whole history, so other requests are served in between. */
export async function ownProgress(app: App, opened: OpenedProblem, field: Standings | null): Promise<OwnProgress> {
  await giveWay();
  // The rows are read first: if a verdict arrives in between, the page still shows it as pending, and so refreshes.
  const rows = testRows(app, opened);
  await giveWay();
  const own = ownResults(app, opened.contest, opened.contestant, opened.problem, field);
  const tests = shownTests(app, opened, rows, own);
  await giveWay();
  const attempt = attemptState(app, opened, app.clock());
  await giveWay();
  return { own, tests, attempt, pace: paceOf(app, opened, app.clock()) };
}
