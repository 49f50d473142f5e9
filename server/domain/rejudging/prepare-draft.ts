import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import type { PrepareTask } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { openRejudge } from '../judging/rejudges.ts';
import { enqueueJob, type JobKindName } from '../owed-jobs.ts';
import { isBlank, keepAnswer, prepareTask } from '../problems/answers.ts';
import { chargeComputed, ifRoomFor } from '../problems/computed-files.ts';
import { argumentsOf, type ProblemRules } from '../problems/model.ts';
import { findTestCase } from '../problems/revisions.ts';
import { keepTableReading } from '../problems/table-readings.ts';
import { type TestCase, type Version, versionById } from '../problems/versions.ts';
import { draftInWords } from './describe-draft.ts';
import {
  closeDraft,
  type Draft,
  type DraftFault,
  deleteVersions,
  faultsOf,
  keepOpen,
  liveRevision,
  openDraft,
  rulesInDraft,
} from './drafts.ts';
import { seal } from './seal-draft.ts';
import { settleSoon } from './settle-draft.ts';
import { isBeingApplied } from './switch-judgings.ts';

/** A draft queues its next job only when one ends, so problems take turns, and none takes all of a worker's slots. */
const JOBS_FOR_EACH_WORKER = 2;

function enqueueNextJobs(app: App, { id, problemId }: Draft): boolean {
  const next = app.db.all<{ kind: JobKindName; id: number }>(
    `SELECT 'test-case' AS kind, id FROM test_case_versions WHERE problem_id = ? AND state = 'preparing'
      UNION ALL SELECT 'draft-check', id FROM draft_checks WHERE draft_id = ? AND state = 'preparing' LIMIT ?`,
    problemId,
    id,
    JOBS_FOR_EACH_WORKER * Math.max(1, app.dispatcher.workers().length),
  );
  for (const job of next) enqueueJob(app, job.kind, job.id, 'prepare');
  return next.length > 0;
}

/** Takes the problem's draft as far as it can go by itself. Call it in a transaction. */
export function advance(app: App, problemId: number): void {
  const draft = openDraft(app, problemId);
  if (!draft || enqueueNextJobs(app, draft)) return;
  if (openRejudge(app, problemId)) settleSoon(app, draft);
  else if (faultsOf(app, draft, 1).length > 0) keepOpen(app, draft);
  else sealOrClose(app, draft);
}

function sealOrClose(app: App, draft: Draft): void {
  const change = draftInWords(app, draft);
  if (change && !isBeingApplied(app, draft.problemId)) {
    seal(app, draft, change);
    settleSoon(app, draft);
  } else if (!change && draft.mode !== 'kept') closeDraft(app, draft);
}

function sourceOf({ input, recipe }: Version, rules: ProblemRules): PrepareTask['source'] {
  if (input) return { input };
  const generator = recipe?.program ?? rules.generator;
  if (!recipe || !generator) throw new Error('The test case has a recipe, but the problem has no generator.');
  return { generator, arguments: argumentsOf(recipe) };
}

function sizeWarning({ settings }: App, answer: BlobRef | null): string {
  const limit = settings.limits.outputBytes;
  if (!answer || answer.size <= limit) return '';
  const sizes = `The answer is ${formatBytes(answer.size)}, and an output is limited to ${formatBytes(limit)}`;
  return `${sizes}, so nobody can upload it. Use a smaller input, or raise LINEJUDGE_OUTPUT_MIB.`;
}

/** A failed edit stays in a `kept` draft and blocks it, unless it had failed before. Otherwise it leaves the draft. */
function recordFailure(
  app: App,
  version: Version,
  { message, difference }: Pick<DraftFault, 'message' | 'difference'>,
): void {
  const { id, problemId, testCaseId } = version;
  const failedAlike = `SELECT 1 FROM test_case_versions WHERE test_case_id = ? AND added_in IS NULL AND NOT in_draft
    AND input_hash IS ? AND supplied_answer_hash IS ?`;
  const isRetry = app.db.exists(
    failedAlike,
    testCaseId,
    version.input?.hash ?? null,
    version.suppliedAnswer?.hash ?? null,
  );
  const staysInDraft = openDraft(app, problemId)?.mode === 'kept' && !isRetry;
  if (!staysInDraft) deleteVersions(app, problemId, 'test_case_id = ? AND NOT in_draft', testCaseId);
  app.db.run(
    "UPDATE test_case_versions SET state = 'failed', message = ?, difference = ?, in_draft = ? WHERE id = ?",
    // What was done to the files on the way in may be why it failed.
    `${message}\n${version.message}`.trim(),
    difference && JSON.stringify(difference),
    Number(staysInDraft),
    id,
  );
}

/** Validates and solves a test case that the draft adds or edits. */
export const prepareTestCase: JobKind = {
  task(app, versionId) {
    const version = versionById(app, versionId);
    const rules = rulesInDraft(app, version.problemId);
    const task = ifRoomFor(app, version.problemId, prepareTask(app, rules, version, sourceOf(version, rules)));
    // An answer supplied just now is always checked, even where the solver overrules older ones.
    return { ...task, suppliedAnswer: version.suppliedAnswer };
  },

  finish(app, versionId, outcome) {
    const version = versionById(app, versionId);
    if (outcome.kind === 'prepared') {
      const { input, computed } = outcome;
      keepAnswer(app, computed);
      chargeComputed(app, version.problemId, version.input ? null : input, computed);
      keepTableReading(app, outcome.table);
      const silence = computed && isBlank(computed.answer) ? 'The solver printed nothing for this input.' : '';
      const tooLarge = sizeWarning(app, version.suppliedAnswer ?? computed?.answer ?? null);
      app.db.run(
        "UPDATE test_case_versions SET state = 'ready', input_hash = ?, input_size = ?, message = ? WHERE id = ?",
        input.hash,
        input.size,
        [version.message, silence, tooLarge].filter(Boolean).join(' '),
        versionId,
      );
    } else if (outcome.kind === 'rejected') {
      recordFailure(app, version, outcome);
    }
    advance(app, version.problemId);
  },
};

const checkedVersion = (app: App, id: number): TestCase =>
  versionById(app, app.db.number('SELECT version_id FROM draft_checks WHERE id = ?', id)) as TestCase;

/** Validates and solves, under the draft's rules, an input that has been handed out. */
export const checkInput: JobKind = {
  task(app, id) {
    const version = checkedVersion(app, id);
    const rules = rulesInDraft(app, version.problemId);
    const task = ifRoomFor(app, version.problemId, prepareTask(app, rules, version, { input: version.input }));
    // An input that was replaced or removed is only solved, for the outputs that answered it.
    const isLive = findTestCase(liveRevision(app, version.problemId), version.name)?.id === version.id;
    return isLive ? task : { ...task, validators: [], suppliedAnswer: null };
  },

  finish(app, id, outcome) {
    if (outcome.kind === 'prepared') {
      keepAnswer(app, outcome.computed);
      chargeComputed(app, checkedVersion(app, id).problemId, null, outcome.computed);
      keepTableReading(app, outcome.table);
    }
    const fault = outcome.kind === 'rejected' ? outcome : null;
    app.db.run(
      'UPDATE draft_checks SET state = ?, message = ?, difference = ? WHERE id = ?',
      fault ? 'failed' : 'ready',
      fault?.message ?? '',
      fault?.difference ? JSON.stringify(fault.difference) : null,
      id,
    );
    advance(app, checkedVersion(app, id).problemId);
  },
};
