// Settings under which a problem cannot be scored by its values. They arise from a contest's and a problem's edits alike.

import type { App } from '../../base/app.ts';
import { invalid } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { attemptRulesOf } from '../contests/attempts.ts';
import { type Contest, type ContestProblem, countsOf, problemsOf, verdictsOf } from '../contests/contests.ts';
import { contestWarnings } from '../contests/warnings.ts';
import { poolsServing } from '../inputs/personal-tests.ts';
import { rankingWarnings } from '../standings/rule-notes.ts';
import { ruleFor, ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';

function obstacleIn(app: App, contest: Contest, problem: ContestProblem): string | null {
  if (contest.personalInputs && poolsServing(app, contest, problem).size > 0)
    return 'Values for personal inputs do not compare. Turn those off';
  if (contest.late.length > 0 && problem.dueAt !== null)
    return 'A late upload could then lower a score. Leave the late policy empty';
  if (contest.wholeSubmissions && countsOf(contest, problem) === 'best')
    return 'Which whole submission is best would change with every other contestant’s. Count the last one';
  const hasSeveralTests = testSetFacts(app, problem, contest).tests.length > 1;
  if (hasSeveralTests && countsOf(contest, problem) === 'best' && attemptRulesOf(app, contest, problem.id))
    return 'Which timed attempt is best would change with every other contestant’s. Count the last output';
  if (contest.durationMinutes !== null && verdictsOf(contest, problem) === 'immediate')
    return 'With own clocks, its points would tell of others’ results. Withhold its verdicts';
  return null;
}

/** Why a problem, as it is played or would be, cannot be scored fairly in this contest. Null if it can. */
export function scoringFault(app: App, contest: Contest, problem: ContestProblem): string | null {
  const facts = testSetFacts(app, problem, contest);
  if (ruleOf(contest).byValue && !facts.isOpenEnded)
    return `${problem.slug} has no values, which the value ranking needs. Give it a measure or a checker that gives values, or choose another ranking.`;
  // The rules that always score across the field refuse their own settings, whatever the problems.
  const isAgainstBest = !ruleOf(contest).acrossField && ruleFor(contest, [facts]).acrossField;
  const obstacle = isAgainstBest && obstacleIn(app, contest, problem);
  return obstacle
    ? `${problem.slug} is minimised and lacks a target, so it is scored against the best value. ${obstacle}, or give each of its secret test cases a target.`
    : null;
}

export const scoringFaults = (app: App, contest: Contest): string[] =>
  problemsOf(app, contest).flatMap((problem) => scoringFault(app, contest, problem) ?? []);

/** Call it in the transaction that changes the contest. One that was stored with a fault can still be changed in other ways. */
export function refuseUnfairScoring(app: App, contest: Contest, tolerated: string[] = []): void {
  const fault = scoringFaults(app, contest).find((one) => !tolerated.includes(one));
  if (fault) throw invalid(fault).at('problems');
}

/** What would rank a contest wrongly. Only one that was stored by an older version can have a scoring fault. */
export const scoringWarnings = (app: App, contest: Contest): string[] => [
  ...rankingWarnings(app, contest),
  ...scoringFaults(app, contest),
];

export const allWarnings = (app: App, reader: User, contest: Contest): string[] => [
  ...contestWarnings(app, reader, contest),
  ...scoringWarnings(app, contest),
];
