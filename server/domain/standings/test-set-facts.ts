import type { App } from '../../base/app.ts';
import { cachedRows } from '../contests/cached-rows.ts';
import type { Contest } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { lastDeadline } from '../contests/schedule.ts';
import type { Problem } from '../problems/problems.ts';
import { revisionById, secretTestCases } from '../problems/revisions.ts';
import type { TestSetFacts } from './history.ts';

export function testSetFacts(app: App, problem: Pick<Problem, 'id' | 'revisionId'>, contest: Contest): TestSetFacts {
  const end = Math.min(lastDeadline(app, contest), Number.MAX_SAFE_INTEGER);
  const revision = revisionPlayed(app, problem, contest);
  const secret = new Map(secretTestCases(revision).map(({ testCaseId, settings }) => [testCaseId, settings.group]));
  const required = cachedRows<{ id: number; versionId: number }>(
    app,
    'SELECT test_case_id AS id, version_id AS versionId FROM requirements WHERE problem_id = ? AND made_at < ? ORDER BY version_id',
    problem.id,
    end,
  );
  const byRevision = new Map<number, number[]>();
  return {
    secret,
    groups: revision.rules.groups,
    requiredOfAll: new Map(required.filter(({ id }) => secret.has(id)).map(({ id, versionId }) => [id, versionId])),
    secretIn(revisionId) {
      const ids =
        byRevision.get(revisionId) ?? secretTestCases(revisionById(app, revisionId)).map((test) => test.testCaseId);
      byRevision.set(revisionId, ids);
      return ids;
    },
  };
}
