import type { App } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import type { Problem } from '../problems/problems.ts';
import { readProblemHistory } from './read-history.ts';
import type { Cell } from './rule.ts';
import { RULES } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

/** How a contestant stands on a problem, for their own eyes: the freeze hides nothing from them. */
export function ownCell(app: App, contest: Contest, userId: number, problem: Problem): Cell | null {
  const sent = readProblemHistory(app, contest, userId, problem.id);
  return sent ? RULES[contest.rule].cell(sent, testSetFacts(app, problem, contest)) : null;
}
