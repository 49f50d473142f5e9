import type { App } from '../../base/app.ts';
import type { Contestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from './adjustments.ts';
import { keptStandings } from './kept-standings.ts';
import { readHistory } from './read-history.ts';
import type { Cell, Rule } from './rule.ts';
import { adjusted } from './rule.ts';
import { ruleOf } from './rules.ts';
import { testSetFacts } from './test-set-facts.ts';

/** How a contestant stands on a problem, for their own eyes. */
function ownCell(app: App, contest: Contest, contestant: Contestant | null, problem: ContestProblem): Cell | null {
  if (!contestant) return null;
  const sent = readHistory(app, contest, contestant, 'owner', { problem }).get(problem.id);
  const adjustments = adjustmentsAt(adjustmentsOf(app, contest, contestant.id, 'owner'), problem.id);
  const rule = ruleOf(contest);
  const cell = cellOf(rule, sent, testSetFacts(app, problem, contest), adjustments);
  if (!cell || !rule.acrossField) return cell;
  // Their own results are laid over the public board.
  const { board, problems } = keptStandings(app, contest.id, 'public');
  const column = problems.findIndex(({ id }) => id === problem.id);
  const others = board.rows.flatMap((row) => (row.id === contestant.id ? [] : (row.ownCells[column] ?? [])));
  return rule.acrossField([cell, ...others])(cell);
}

/** Null before their first upload. */
export function ownBadge(
  app: App,
  contest: Contest,
  contestant: Contestant | null,
  problem: ContestProblem,
): ReturnType<Rule['showOwnCell']> | null {
  const cell = adjusted(ownCell(app, contest, contestant, problem));
  return cell && ruleOf(contest).showOwnCell(cell);
}
