import type { BlobRef } from '../../../common/blobs/blobs.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { conflict, notFound } from '../../base/refusal.ts';
import { feedRejudge, openRejudge, type Rejudge, refuseDuringRejudge } from '../judging/rejudges.ts';
import { oweJob } from '../owed-jobs.ts';
import { keepAnswer, prepareTask } from '../problems/answers.ts';
import { orderCheckup } from '../problems/checkups.ts';
import type { ProblemRules } from '../problems/model.ts';
import type { Problem } from '../problems/problems.ts';
import { insertRevision, problemById, refuseIfDeleted } from '../problems/problems.ts';
import { type Revision, revisionById } from '../problems/revisions.ts';
import { isPreparing, versionById } from '../problems/versions.ts';
import { adoptRevision, cancelRejudge } from './end-rejudge.ts';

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
export function startRejudge(app: App, problemId: number, { rules, description, affectsVerdicts }: Change): void {
  const { db } = app;
  db.transaction(() => {
    refuseIfDeleted(app, problemId);
    refuseDuringRejudge(app, problemId);
    if (isPreparing(app, problemId)) throw conflict('Test cases are being prepared. Try again when they are done.');
    const revisionId = insertRevision(app, problemId, rules, description);
    const id = db.insert(
      `INSERT INTO rejudges (problem_id, revision_id, state, affects_verdicts, waits_up_to)
        SELECT @problemId, @revisionId, 'preparing', @affects, coalesce(max(id), 0) FROM submissions WHERE problem_id = @problemId`,
      { problemId, revisionId, affects: Number(affectsVerdicts) },
    );
    for (const { versionId, input } of inputsOf(revisionById(app, revisionId))) {
      const sql = 'INSERT INTO rejudge_inputs (rejudge_id, version_id, input_hash, input_size) VALUES (?, ?, ?, ?)';
      oweJob(app, 'rejudge-input', db.insert(sql, id, versionId, input.hash, input.size), 'prepare');
    }
    goOnIfPrepared(app, problemId);
  });
}

export function rejudgeIfDue(app: App, problemId: number): void {
  const { rejudgeDue, revisionId } = problemById(app, problemId);
  if (!rejudgeDue || isPreparing(app, problemId) || openRejudge(app, problemId)) return;
  const { rules } = revisionById(app, revisionId);
  startRejudge(app, problemId, {
    rules,
    description: "Corrected a test case's answer or points",
    affectsVerdicts: true,
  });
}

function goOnIfPrepared(app: App, problemId: number): void {
  const { db } = app;
  const rejudge = openRejudge(app, problemId) as Rejudge;
  const hasInputs = (state: string): boolean =>
    db.exists('SELECT 1 FROM rejudge_inputs WHERE rejudge_id = ? AND state = ?', rejudge.id, state);
  if (hasInputs('preparing')) return;
  if (hasInputs('failed')) {
    db.run("UPDATE rejudges SET state = 'failed' WHERE id = ?", rejudge.id);
  } else if (rejudge.affectsVerdicts && db.exists('SELECT 1 FROM submissions WHERE problem_id = ?', problemId)) {
    db.run("UPDATE rejudges SET state = 'judging' WHERE id = ?", rejudge.id);
    orderCheckup(app, problemId, rejudge.revisionId);
    feedRejudge(app, problemId);
  } else {
    adoptRevision(app, rejudge);
  }
}

function inputById(app: App, id: number): BlobRef & { versionId: number; revision: Revision; isLive: boolean } {
  const sql = `SELECT version_id AS versionId, input_hash AS hash, input_size AS size, revision_id AS revisionId
    FROM rejudge_inputs i JOIN rejudges ON rejudges.id = i.rejudge_id WHERE i.id = ?`;
  const { revisionId, ...input } = app.db.get(sql, id) as BlobRef & { versionId: number; revisionId: number };
  const revision = revisionById(app, revisionId);
  return { ...input, revision, isLive: revision.testSet.some((testCase) => testCase.id === input.versionId) };
}

export const prepareRejudgeInput: JobKind = {
  task(app, id) {
    const { versionId, hash, size, revision, isLive } = inputById(app, id);
    const task = prepareTask(app, revision.rules, versionById(app, versionId), { input: { hash, size } });
    return isLive ? task : { ...task, validators: [], suppliedAnswer: null };
  },

  finish(app, id, outcome) {
    const { versionId, isLive } = inputById(app, id);
    if (outcome.kind === 'prepared') keepAnswer(app, outcome.computed);
    // An input that was edited away or removed must not block a correction.
    const fault = outcome.kind === 'rejected' && isLive ? outcome : null;
    app.db.run(
      'UPDATE rejudge_inputs SET state = ?, message = ?, difference = ? WHERE id = ?',
      fault ? 'failed' : 'ready',
      fault?.message ?? '',
      fault?.difference ? JSON.stringify(fault.difference) : null,
      id,
    );
    goOnIfPrepared(app, versionById(app, versionId).problemId);
  },
};

/** A new solver may fail only because the supplied answers came from the old, wrong one. */
export function mayOverrule(app: App, problem: Problem, candidateId: number): boolean {
  const { rules, testSet } = revisionById(app, candidateId);
  const isNew = JSON.stringify(rules.solver) !== JSON.stringify(revisionById(app, problem.revisionId).rules.solver);
  return isNew && rules.solver !== null && !rules.solverOverrules && testSet.some((test) => test.suppliedAnswer);
}

/** Starts the open rejudge afresh, with its solver's answers in place of the supplied ones. */
export function overruleAnswers(app: App, problemId: number, rejudgeId: number): void {
  app.db.transaction(() => {
    const { rules } = revisionById(app, (openRejudge(app, problemId) ?? notFound('rejudge')).revisionId);
    cancelRejudge(app, problemId, rejudgeId);
    startRejudge(app, problemId, {
      rules: { ...rules, solverOverrules: rules.solver !== null },
      description: 'Changed the solver, whose answers replace the supplied ones',
      affectsVerdicts: true,
    });
  });
}
