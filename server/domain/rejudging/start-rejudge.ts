import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { Judge } from '../../base/judge.ts';
import { conflict } from '../../base/refusal.ts';
import { feedRejudge, openRejudge, type Rejudge, refuseDuringRejudge } from '../judging/rejudges.ts';
import { type JobKind, oweJob } from '../owed-jobs.ts';
import { keepAnswer, prepareTask } from '../problems/answers.ts';
import { orderCheckup } from '../problems/checkups.ts';
import type { ProblemRules } from '../problems/model.ts';
import { insertRevision, problemById, refuseIfDeleted } from '../problems/problems.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import { isPreparing, versionById } from '../problems/versions.ts';
import { adoptRevision } from './end-rejudge.ts';

export interface Change {
  rules: ProblemRules;
  description: string;
  affectsVerdicts: boolean;
}

/** Every shared input ever handed out, since old outputs are tied to theirs. Personal ones are solved as they are judged. */
function inputsOf(revision: Revision): { versionId: number; input: BlobRef }[] {
  return [...revision.history.values()].flatMap((versions) =>
    versions
      .filter(({ input }, index) => versions.findIndex((newer) => newer.input.hash === input.hash) === index)
      .map(({ id, input }) => ({ versionId: id, input })),
  );
}

/** First the inputs are checked and solved under the new rules; then the submissions are judged by them. */
export function startRejudge(judge: Judge, problemId: number, { rules, description, affectsVerdicts }: Change): void {
  const { db } = judge;
  db.transaction(() => {
    refuseIfDeleted(judge, problemId);
    refuseDuringRejudge(judge, problemId);
    if (isPreparing(judge, problemId)) throw conflict('Test cases are being prepared. Try again when they are done.');
    const revisionId = insertRevision(judge, problemId, rules, description);
    const id = db.insert(
      `INSERT INTO rejudges (problem_id, revision_id, state, affects_verdicts, waits_up_to)
        SELECT @problemId, @revisionId, 'preparing', @affects, coalesce(max(id), 0) FROM submissions WHERE problem_id = @problemId`,
      { problemId, revisionId, affects: Number(affectsVerdicts) },
    );
    for (const { versionId, input } of inputsOf(revisionById(judge, revisionId))) {
      const sql = 'INSERT INTO rejudge_inputs (rejudge_id, version_id, input_hash, input_size) VALUES (?, ?, ?, ?)';
      oweJob(judge, 'rejudge-input', db.insert(sql, id, versionId, input.hash, input.size), 'prepare');
    }
    goOnIfPrepared(judge, problemId);
  });
}

export function rejudgeIfDue(judge: Judge, problemId: number): void {
  const { rejudgeDue, revisionId } = problemById(judge, problemId);
  if (!rejudgeDue || isPreparing(judge, problemId) || openRejudge(judge, problemId)) return;
  const { rules } = revisionById(judge, revisionId);
  startRejudge(judge, problemId, {
    rules,
    description: "Corrected a test case's answer or points",
    affectsVerdicts: true,
  });
}

function goOnIfPrepared(judge: Judge, problemId: number): void {
  const { db } = judge;
  const rejudge = openRejudge(judge, problemId) as Rejudge;
  const hasInputs = (state: string): boolean =>
    db.exists('SELECT 1 FROM rejudge_inputs WHERE rejudge_id = ? AND state = ?', rejudge.id, state);
  if (hasInputs('preparing')) return;
  if (hasInputs('failed')) {
    db.run("UPDATE rejudges SET state = 'failed' WHERE id = ?", rejudge.id);
  } else if (rejudge.affectsVerdicts && db.exists('SELECT 1 FROM submissions WHERE problem_id = ?', problemId)) {
    db.run("UPDATE rejudges SET state = 'judging' WHERE id = ?", rejudge.id);
    orderCheckup(judge, problemId, rejudge.revisionId);
    feedRejudge(judge, problemId);
  } else {
    adoptRevision(judge, rejudge);
  }
}

function inputById(judge: Judge, id: number): BlobRef & { versionId: number; revision: Revision; isLive: boolean } {
  const sql = `SELECT version_id AS versionId, input_hash AS hash, input_size AS size, revision_id AS revisionId
    FROM rejudge_inputs i JOIN rejudges ON rejudges.id = i.rejudge_id WHERE i.id = ?`;
  const { revisionId, ...input } = judge.db.get(sql, id) as BlobRef & { versionId: number; revisionId: number };
  const revision = revisionById(judge, revisionId);
  return { ...input, revision, isLive: revision.testSet.some((testCase) => testCase.id === input.versionId) };
}

export const prepareRejudgeInput: JobKind = {
  task(judge, id) {
    const { versionId, hash, size, revision, isLive } = inputById(judge, id);
    const task = prepareTask(judge, revision.rules, versionById(judge, versionId), { input: { hash, size } });
    return isLive ? task : { ...task, validators: [], suppliedAnswer: null };
  },

  finish(judge, id, outcome) {
    const { versionId, isLive } = inputById(judge, id);
    if (outcome.kind === 'prepared') keepAnswer(judge, outcome.computed);
    // An input that was edited away or removed must not block a correction.
    const fault = outcome.kind === 'rejected' && isLive ? outcome : null;
    judge.db.run(
      'UPDATE rejudge_inputs SET state = ?, message = ?, difference = ? WHERE id = ?',
      fault ? 'failed' : 'ready',
      fault?.message ?? '',
      fault?.difference ? JSON.stringify(fault.difference) : null,
      id,
    );
    goOnIfPrepared(judge, versionById(judge, versionId).problemId);
  },
};
