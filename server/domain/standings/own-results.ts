import type { Judge } from '../../base/judge.ts';
import type { Contest } from '../contests/contests.ts';
import type { Problem } from '../problems/problems.ts';
import { readProblemHistory } from './read-history.ts';
import type { Cell } from './rule.ts';
import { RULES } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

/** How a contestant stands on a problem, for their own eyes: the freeze hides nothing from them. */
export function ownCell(judge: Judge, contest: Contest, userId: number, problem: Problem): Cell | null {
  const sent = readProblemHistory(judge, contest, userId, problem.id);
  return sent ? RULES[contest.rule].cell(sent, testSetFacts(judge, problem, contest)) : null;
}
