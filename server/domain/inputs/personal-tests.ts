import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { revisionPlayed } from '../contests/revision-played.ts';
import { needsNoAnswer } from '../problems/model.ts';
import { personalTestCases } from '../problems/personal-test-cases.ts';
import { secretTestCases } from '../problems/revisions.ts';

/**
 * By test case of a problem, the test case whose pool has its personal inputs. That is itself, unless the problem has the
 * same inputs as another: then it is that one's namesake, or its only one.
 */
export function poolsServing(app: App, contest: Contest, problem: ContestProblem): Map<number, number> {
  const revision = revisionPlayed(app, problem);
  const leader = problemsOf(app, contest).find(({ slug }) => slug === problem.sameInputsAs);
  if (!leader) return new Map(personalTestCases(revision).map(({ testCaseId }) => [testCaseId, testCaseId]));
  const own = secretTestCases(revision);
  const theirs = personalTestCases(revisionPlayed(app, leader));
  const byName = new Map(theirs.map((test) => [test.name.toLowerCase(), test]));
  const mayJudge = revision.rules.solver !== null || needsNoAnswer(revision.rules);
  return new Map(
    (mayJudge ? own : []).flatMap(({ testCaseId, name }) => {
      const twin = own.length === 1 && theirs.length === 1 ? theirs[0] : byName.get(name.toLowerCase());
      return twin ? [[testCaseId, twin.testCaseId] as const] : [];
    }),
  );
}

/** The inputs that a contestant was given in one attempt, or outside any, by the test case of their pool. */
export function inputsGiven(
  { db }: App,
  { contestantId }: ContestantProblem,
  attemptId: number | null,
): Map<number, BlobRef> {
  const sql = `SELECT test_case_id AS testCaseId, input_hash AS hash, input_size AS size FROM personal_inputs
    INDEXED BY one_input_each WHERE contestant_id = ? AND attempt_id IS ?`;
  const rows = db.all<BlobRef & { testCaseId: number }>(sql, contestantId, attemptId);
  return new Map(rows.map(({ testCaseId, ...input }) => [testCaseId, input]));
}

/** The latest personal inputs that a contestant has had for a test case, newest first. */
export function inputsEverGiven(
  { db }: App,
  { contestantId }: ContestantProblem,
  testCaseId: number,
  most: number,
): string[] {
  const sql = `SELECT input_hash FROM personal_inputs INDEXED BY one_input_each
    WHERE contestant_id = ? AND test_case_id = ? ORDER BY attempt_id DESC LIMIT ?`;
  return db.column<string>(sql, contestantId, testCaseId, most);
}
