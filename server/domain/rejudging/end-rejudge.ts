import type { App } from '../../base/app.ts';
import { conflict } from '../../base/refusal.ts';
import { giveBack } from '../contests/attempts.ts';
import { endHold } from '../judging/judgings.ts';
import { isReadyToApply, openRejudge, queueJudgings, type Rejudge } from '../judging/rejudges.ts';
import { sendMessage } from '../messages/messages.ts';
import { forgetJob } from '../owed-jobs.ts';
import { makeCurrent, problemById } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { draftsOf } from '../problems/versions.ts';
import { attemptsToGiveBack, type ChangedResult, changedResults } from './changes.ts';
import { draftTestCase } from './test-cases.ts';

const CHANGES_TOLD = 5;

/** Makes the rejudge's rules the problem's, and gives test cases that failed under the old ones another try. */
export function adoptRevision(app: App, { id, problemId, revisionId, affectsVerdicts }: Rejudge): void {
  app.db.run("UPDATE rejudges SET state = 'applied' WHERE id = ?", id);
  app.db.run('DELETE FROM rejudge_inputs WHERE rejudge_id = ?', id);
  if (affectsVerdicts) app.db.run('UPDATE problems SET rejudge_due = 0 WHERE id = ?', problemId);
  discardOutdatedInputs(app, problemId, revisionId);
  makeCurrent(app, problemId, revisionId);
  const problem = problemById(app, problemId);
  for (const draft of draftsOf(app, problemId)) draftTestCase(app, problem, draft.testCaseId, draft, '');
}

/** The id is the one that the admin previewed, so that a page left open cannot end somebody's later rejudge. */
function stillOpen(app: App, problemId: number, rejudgeId: number): Rejudge {
  const rejudge = openRejudge(app, problemId);
  if (rejudge?.id !== rejudgeId) throw conflict('That rejudge has been applied or cancelled already.');
  return rejudge;
}

/** In one transaction, every submission's judging in the rejudge becomes its current one. Returns how many results changed. */
export function applyRejudge(app: App, problemId: number, rejudgeId: number): number {
  const { db } = app;
  return db.transaction(() => {
    const rejudge = stillOpen(app, problemId, rejudgeId);
    if (!isReadyToApply(app, rejudge))
      throw conflict('The rejudge is not done yet. Apply it once its preview is shown.');
    queueJudgings(app, rejudge, -1);
    const changes = changedResults(app, rejudge, -1, 0);
    tellOfLateUploads(app, rejudge);
    db.run(
      'UPDATE judgings SET current = 0 WHERE current AND submission_id IN (SELECT id FROM submissions WHERE problem_id = ?)',
      problemId,
    );
    db.run('UPDATE judgings SET current = 1 WHERE rejudge_id = ?', rejudge.id);
    adoptRevision(app, rejudge);
    endHold(app, problemId);
    for (const attemptId of attemptsToGiveBack(changes)) giveBack(app, attemptId);
    tellThoseAffected(app, problemById(app, problemId).title, changes);
    return changes.length;
  });
}

export function cancelRejudge(app: App, problemId: number, rejudgeId: number): void {
  const { db } = app;
  db.transaction(() => {
    const { id } = stillOpen(app, problemId, rejudgeId);
    db.run(
      "DELETE FROM jobs WHERE kind = 'judging' AND subject_id IN (SELECT id FROM judgings WHERE rejudge_id = ? AND verdict IS NULL)",
      id,
    );
    db.run(
      "DELETE FROM jobs WHERE kind = 'rejudge-input' AND subject_id IN (SELECT id FROM rejudge_inputs WHERE rejudge_id = ?)",
      id,
    );
    db.run('DELETE FROM rejudge_inputs WHERE rejudge_id = ?', id);
    db.run("UPDATE rejudges SET state = 'cancelled' WHERE id = ?", id);
  });
}

function tellThoseAffected(app: App, title: string, changes: ChangedResult[]): void {
  const byContestant = new Map<number, ChangedResult[]>();
  for (const change of changes) {
    const key = change.contestantId;
    const own = byContestant.get(key) ?? [];
    byContestant.set(key, own);
    own.push(change);
  }
  for (const own of byContestant.values()) {
    const first = own
      .slice(0, CHANGES_TOLD)
      .map(({ submissionId, test, before, after }) => ({ submissionId, test, before, after }));
    const { contestId, contestantId } = own[0] as ChangedResult;
    sendMessage(app, { contestId, contestantId }, [{ code: 'rejudged', title, changed: own.length, first }]);
  }
}

/** Personal inputs that failed get another try, and those not yet given are made again if what makes or checks them has changed. */
function discardOutdatedInputs(app: App, problemId: number, revisionId: number): void {
  const [before, after] = [problemById(app, problemId).revisionId, revisionId].map((id) => {
    const { generator, validators } = revisionById(app, id).rules;
    return JSON.stringify([generator, validators]);
  });
  const discarded = app.db.column<number>(
    `DELETE FROM personal_inputs WHERE (state = 'failed' OR (state <> 'given' AND ?))
      AND test_case_id IN (SELECT id FROM test_cases WHERE problem_id = ?) RETURNING id`,
    Number(before !== after),
    problemId,
  );
  for (const id of discarded) forgetJob(app, 'personal-input', id);
}

/** An upload from the last moments has a verdict by the old rules, and none yet by the new. */
function tellOfLateUploads(app: App, { id }: Rejudge): void {
  const late = app.db.all<{ submissionId: number; contestId: number; contestantId: number }>(
    `SELECT s.id AS submissionId, s.contest_id AS contestId, s.contestant_id AS contestantId FROM judgings fresh
      CROSS JOIN judgings standing ON standing.submission_id = fresh.submission_id AND standing.current
      CROSS JOIN submissions s ON s.id = fresh.submission_id
      WHERE fresh.rejudge_id = ? AND fresh.verdict IS NULL AND standing.verdict IS NOT NULL`,
    id,
  );
  for (const { submissionId, contestId, contestantId } of late) {
    sendMessage(app, { contestId, contestantId }, [{ code: 'corrected-just-after', submissionId }]);
  }
}
