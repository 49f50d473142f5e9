import type { Contest } from '../contests/contests.ts';
import type { Judge } from '../judge.ts';
import type { Problem } from '../problems/problems.ts';
import { readHistory } from './read-history.ts';
import type { Cell } from './rule.ts';
import { RULES } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

/** How a contestant stands on each problem, for their own eyes: the freeze hides nothing from them. */
export function ownCells(judge: Judge, contest: Contest, userId: number, problems: Problem[]): (Cell | null)[] {
  const history = readHistory(judge, contest, userId, 'full');
  return problems.map((problem) => {
    const sent = history.get(problem.id);
    return sent ? RULES[contest.rule].cell(sent, testSetFacts(judge, problem, contest)) : null;
  });
}
