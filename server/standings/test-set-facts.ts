import type { Judge } from '../judge.ts';
import type { Problem } from '../problems/problems.ts';
import { revisionById, secretTestCases } from '../problems/revisions.ts';
import type { TestSetFacts } from './history.ts';

export function testSetFacts(judge: Judge, problem: Pick<Problem, 'id' | 'revisionId'>): TestSetFacts {
  const revision = revisionById(judge, problem.revisionId);
  const secret = new Map(secretTestCases(revision).map(({ testCaseId, settings }) => [testCaseId, settings.group]));
  const required = judge.db.all<{ id: number; versionId: number }>(
    'SELECT id, required_version_id AS versionId FROM test_cases WHERE problem_id = ? AND required_version_id IS NOT NULL',
    problem.id,
  );
  const byRevision = new Map<number, number[]>();
  return {
    secret,
    groups: revision.rules.groups,
    requiredOfAll: new Map(required.filter(({ id }) => secret.has(id)).map(({ id, versionId }) => [id, versionId])),
    secretIn(revisionId) {
      const ids =
        byRevision.get(revisionId) ?? secretTestCases(revisionById(judge, revisionId)).map((test) => test.testCaseId);
      byRevision.set(revisionId, ids);
      return ids;
    },
  };
}
