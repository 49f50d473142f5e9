import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { conflict, invalid } from '../../base/refusal.ts';
import { titleForAll } from '../contests/access.ts';
import { findContestant } from '../contests/contestants.ts';
import { contestById, problemIn, problemsOf } from '../contests/contests.ts';
import { areMarksSettled, phaseOf } from '../contests/schedule.ts';
import { sendMessage } from '../messages/messages.ts';
import { contestIdsOf, type Problem } from '../problems/problems.ts';
import { findTestCase, revisionById } from '../problems/revisions.ts';
import { adjustmentsAt, adjustmentsOf, cellOf } from '../standings/adjustments.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { readHistory } from '../standings/read-history.ts';
import type { Cell } from '../standings/rule.ts';
import { ruleOf } from '../standings/rules.ts';
import { testSetFacts } from '../standings/test-set-facts.ts';
import { type RankMove, rankMoves } from './rank-moves.ts';
import { testStateNamed } from './test-states.ts';

export interface Requirement {
  testCaseId: number;
  name: string;
  /** The version since which the test case has had its current input. */
  versionId: number;
}

export function requirementFor(app: App, problem: Problem, name: string): Requirement {
  const revision = revisionById(app, problem.revisionId);
  const live = findTestCase(revision, name);
  if (live?.kind !== 'secret') throw invalid('Only a secret test case that is ready can be required of everybody.');
  if (testStateNamed(app, problem.id, name).change)
    throw conflict(`The draft changes ${live.name}. Apply or discard it first, and then require the test case.`);
  const versions = revision.history.get(live.testCaseId) ?? [];
  const otherInput = versions.findIndex(({ input }) => input.hash !== live.input.hash);
  const first = versions.at(otherInput === -1 ? -1 : otherInput - 1) ?? live;
  return { testCaseId: live.testCaseId, name: live.name, versionId: first.id };
}

export function isRequiredOfAll({ db }: App, problem: Problem, { versionId }: Requirement): boolean {
  return db.exists(
    'SELECT 1 FROM requirements WHERE problem_id = ? AND version_id = ? AND lifted_at IS NULL',
    problem.id,
    versionId,
  );
}

/** What requiring the test case would do, in the contests that are not over. */
export async function movesOfRequirement(
  app: App,
  problemId: number,
  { testCaseId, versionId }: Requirement,
): Promise<RankMove[]> {
  const moves: RankMove[][] = [];
  for (const contestId of contestIdsOf(app, problemId)) {
    const contest = contestById(app, contestId);
    const problem = problemsOf(app, contest).find(({ id }) => id === problemId);
    if (!problem || areMarksSettled(app, contest)) continue;
    const today = testSetFacts(app, problem, contest);
    const facts = { ...today, requiredOfAll: new Map(today.requiredOfAll).set(testCaseId, versionId) };
    const cellAfter = (id: number): Cell | null | undefined => {
      const contestant = findContestant(app, id);
      const sent = contestant && readHistory(app, contest, contestant, 'staff', { problem }).get(problemId);
      const adjustments = adjustmentsAt(adjustmentsOf(app, contest, id, 'staff'), problemId);
      return sent && cellOf(ruleOf(contest), sent, facts, adjustments);
    };
    moves.push(await rankMoves(app, contestId, problemId, facts, cellAfter));
  }
  return moves.flat();
}

/** Takes the solve from everybody who lacks an accepted output for the test case as it now is, and tells them. */
export function requireOfAll(app: App, problem: Problem, { testCaseId, versionId, name }: Requirement): void {
  const { db } = app;
  db.transaction(() => {
    const isNew = db.run(
      'INSERT OR IGNORE INTO requirements (problem_id, test_case_id, version_id, made_at) VALUES (?, ?, ?, ?)',
      problem.id,
      testCaseId,
      versionId,
      app.clock(),
    );
    if (!isNew) return;
    const lacking = db.all<{ contestId: number; contestantId: number; sent: number }>(
      `SELECT s.contest_id AS contestId, s.contestant_id AS contestantId, count(o.version_id) AS sent FROM submissions s
        JOIN judgings j ON j.submission_id = s.id AND j.current
        LEFT JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = @testCaseId AND o.version_id IN (
          SELECT id FROM test_case_versions WHERE test_case_id = @testCaseId
            AND input_hash = (SELECT input_hash FROM test_case_versions WHERE id = @versionId))
        LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id AND r.verdict = 'accepted'
        WHERE s.problem_id = @problemId GROUP BY 1, 2 HAVING count(r.verdict) = 0`,
      { testCaseId, versionId, problemId: problem.id },
    );
    const notice: StoredText = { code: 'required-of-all', title: problem.title, test: name };
    for (const { contestId, contestantId, sent } of lacking) {
      const contest = contestById(app, contestId);
      // Telling a contestant that their output is not enough would reveal a withheld verdict.
      if (areMarksSettled(app, contest) || (sent > 0 && withholdsFromOwner(app, contest, problem.id))) continue;
      sendMessage(app, { contestId, contestantId }, [notice]);
    }
  });
}

/** Earlier solves stand again, in the contests that are not over. */
export function stopRequiring(app: App, problem: Problem, { testCaseId, name }: Requirement): void {
  app.db.transaction(() => {
    const sql = 'UPDATE requirements SET lifted_at = ? WHERE problem_id = ? AND test_case_id = ? AND lifted_at IS NULL';
    if (app.db.run(sql, app.clock(), problem.id, testCaseId) === 0) return;
    for (const contestId of contestIdsOf(app, problem.id)) {
      const contest = contestById(app, contestId);
      const title = titleForAll(app, contest, problemIn(app, contest, problem.slug));
      if (phaseOf(app, contest) === 'running' && !areMarksSettled(app, contest))
        sendMessage(app, { contestId }, [{ code: 'no-longer-required', title, test: name }]);
    }
  });
}
