import { getOrInsert } from '../../../common/maps.ts';
import { pointsForBest } from '../../../common/values.ts';
import type { App } from '../../base/app.ts';
import { cachedRows } from '../contests/cached-rows.ts';
import { type Contest, type ContestProblem, countsOf, verdictsOf } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { settledAt } from '../contests/schedule.ts';
import { criteriaFor, measureNameOf, objectiveOf } from '../problems/model.ts';
import { isOpenEndedProblem, revisionById, secretTestCases } from '../problems/revisions.ts';
import type { TestCase } from '../problems/versions.ts';
import type { TestSetFacts } from './history.ts';

/** Cached by the problem's object, which is a new one whenever its row is read again. */
const cache = new WeakMap<ContestProblem, { from: unknown[]; facts: TestSetFacts }>();

type Requirements = readonly { id: number; versionId: number }[];

function requirementsAt(app: App, problem: ContestProblem, at: number): Requirements {
  const end = Math.min(at, Number.MAX_SAFE_INTEGER);
  const sql = `SELECT test_case_id AS id, version_id AS versionId FROM requirements
    WHERE problem_id = ? AND made_at < ? AND coalesce(lifted_at >= ?, 1) ORDER BY version_id`;
  return cachedRows(app, sql, problem.id, end, end);
}

export function testSetFacts(app: App, problem: ContestProblem, contest: Contest): TestSetFacts {
  const required = requirementsAt(app, problem, settledAt(app, contest));
  const from = [contest, required];
  const known = cache.get(problem);
  if (known?.from.every((part, index) => part === from[index])) return known.facts;
  const facts = factsOf(app, problem, contest, required);
  cache.set(problem, { from, facts });
  return facts;
}

/** A problem's facts, with the test cases that were required of everybody at `at`. */
export const factsAt = (app: App, problem: ContestProblem, contest: Contest, at: number): TestSetFacts =>
  factsOf(app, problem, contest, requirementsAt(app, problem, at));

function factsOf(app: App, problem: ContestProblem, contest: Contest, required: Requirements): TestSetFacts {
  const revision = revisionById(app, problem.testSetId);
  const secret = new Map(secretTestCases(revision).map(({ testCaseId, settings }) => [testCaseId, settings.group]));
  const versionsOf = (id: number): TestCase[] => revision.history.get(id) ?? [];
  const inForce = required.filter(
    ({ id, versionId }) => secret.has(id) && versionsOf(id).some((one) => one.id === versionId),
  );
  const requiredOfAll = new Map(inForce.map(({ id, versionId }) => [id, versionId]));
  const played = revisionPlayed(app, problem);
  const byRevision = new Map<number, number[]>();
  return {
    secret,
    tests: secretTestCases(played).map(({ testCaseId, id, name, settings }) => ({
      id: testCaseId,
      versionId: Math.min(id, versionsOf(testCaseId)[0]?.id ?? id),
      name,
      target: settings.target,
      pointsForBest: pointsForBest(criteriaFor(played.rules, settings)),
    })),
    groups: revision.rules.groups,
    objective: objectiveOf(played.rules) ?? 'max',
    isOpenEnded: isOpenEndedProblem(played),
    measure: measureNameOf(played.rules),
    ranksByValue: contest.rule === 'value',
    weight: problem.weight,
    counts: countsOf(contest, problem),
    isBlind: verdictsOf(contest, problem) === 'after-end',
    wholeSubmissions: contest.wholeSubmissions,
    requiredOfAll,
    hasInputSince(testCaseId, versionId, since) {
      const input = versionsOf(testCaseId).find(({ id }) => id === versionId)?.input.hash;
      return versionsOf(testCaseId).some((version) => version.id >= since && version.input.hash === input);
    },
    secretIn: (revisionId) =>
      getOrInsert(byRevision, revisionId, () =>
        secretTestCases(revisionById(app, revisionId)).map((test) => test.testCaseId),
      ),
  };
}
