import { POINT } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { ContestProblem } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { criteriaFor } from '../problems/model.ts';
import { secretTestCases } from '../problems/revisions.ts';
import { groupedScore } from './grouped-score.ts';
import type { TestSetFacts } from './history.ts';
import type { Rule } from './rule.ts';

/** What perfect outputs earn on a problem, before any adjustment. Null if there is no maximum. */
export function fullScore(app: App, rule: Rule, problem: ContestProblem, facts: TestSetFacts): number | null {
  if (rule.feed.type === 'pass-fail') return POINT;
  const revision = revisionPlayed(app, problem);
  const perfect = new Map<number, { score: number; accepted: true }>();
  for (const { testCaseId, settings } of secretTestCases(revision)) {
    const score = rule.worthOf(criteriaFor(revision.rules, settings), facts);
    if (score === null) return null;
    perfect.set(testCaseId, { score, accepted: true });
  }
  return groupedScore(perfect, { secret: facts.secret, groups: rule.combinesGroups ? facts.groups : [] });
}
