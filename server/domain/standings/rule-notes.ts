import type { ContestProblem } from '../contests/contests.ts';
import { countsOf, verdictsOf } from '../contests/contests.ts';
import { MOST_CHOSEN } from './what-counts.ts';
// What a contest's rule has to say to its organiser and its contestants.

import type { App } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import { problemsOf } from '../contests/contests.ts';
import { contestWarnings } from '../contests/warnings.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

export const allWarnings = (app: App, contest: Contest): string[] => [
  ...contestWarnings(app, contest),
  ...rankingWarnings(app, contest),
];

export function rankingWarnings(app: App, contest: Contest): string[] {
  const rule = ruleOf(contest);
  return problemsOf(app, contest).flatMap((problem) =>
    rule.warnings(testSetFacts(app, problem, contest)).map((warning) => `${problem.title}: ${warning}`),
  );
}

/** What counts, for contestants to read. Empty where there is nothing to say. */
export function countsInWords(contest: Contest, problem?: ContestProblem): string {
  const counts = countsOf(contest, problem);
  const isBlind = verdictsOf(contest, problem) === 'after-end' && counts === 'last';
  if (!ruleOf(contest).scoresTestCases && !isBlind) return '';
  if (counts === 'chosen')
    return `Choose up to ${MOST_CHOSEN} submissions for each problem: the better final value counts. If you choose none, your best ${MOST_CHOSEN} are taken.`;
  const [which, however] = isBlind ? ['last', ', right or wrong'] : [counts === 'last' ? 'last valid' : 'best', ''];
  return contest.wholeSubmissions
    ? `Your ${which} submission counts as a whole${however}, so send all its outputs together.`
    : `Your ${which} output for each secret test case counts${however}.`;
}
