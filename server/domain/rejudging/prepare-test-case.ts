import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { formatBytes } from '../../../common/format-bytes.ts';
import type { PrepareTask } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { isBlank, keepAnswer, prepareTask } from '../problems/answers.ts';
import type { ProblemRules } from '../problems/model.ts';
import { problemById } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { type Version, versionById } from '../problems/versions.ts';
import { publishDrafts } from './publish-drafts.ts';
import { rejudgeIfDue } from './start-rejudge.ts';

function currentRules(app: App, { problemId }: Version): ProblemRules {
  return revisionById(app, problemById(app, problemId).revisionId).rules;
}

function sourceOf({ input, recipe }: Version, { generator }: ProblemRules): PrepareTask['source'] {
  if (input) return { input };
  if (!recipe || !generator) throw new Error('The test case has a recipe, but the problem has no generator.');
  return { generator, arguments: [recipe.seed, ...recipe.arguments] };
}

function sizeWarning({ settings }: App, answer: BlobRef | null): string {
  const limit = settings.limits.outputBytes;
  if (!answer || answer.size <= limit) return '';
  const sizes = `The answer is ${formatBytes(answer.size)}, and an output is limited to ${formatBytes(limit)}`;
  return `${sizes}, so nobody can upload it. Use a smaller input, or raise LINEJUDGE_OUTPUT_MIB.`;
}

/** Takes a draft from preparing to ready or failed. */
export const prepareTestCase: JobKind = {
  task(app, versionId) {
    const draft = versionById(app, versionId);
    const rules = currentRules(app, draft);
    // An answer supplied just now is always checked, even where the solver overrules older ones.
    return { ...prepareTask(app, rules, draft, sourceOf(draft, rules)), suppliedAnswer: draft.suppliedAnswer };
  },

  finish(app, versionId, outcome) {
    const draft = versionById(app, versionId);
    if (outcome.kind === 'prepared') {
      const { input, computed } = outcome;
      keepAnswer(app, computed);
      const silence = computed && isBlank(computed.answer) ? 'The solver printed nothing for this input.' : '';
      const tooLarge = sizeWarning(app, draft.suppliedAnswer ?? computed?.answer ?? null);
      const message = [draft.message, silence, tooLarge].filter(Boolean).join(' ');
      app.db.run(
        "UPDATE test_case_versions SET state = 'ready', input_hash = ?, input_size = ?, message = ? WHERE id = ?",
        input.hash,
        input.size,
        message,
        versionId,
      );
    } else if (outcome.kind === 'rejected') {
      app.db.run(
        "UPDATE test_case_versions SET state = 'failed', message = ?, difference = ? WHERE id = ?",
        // What was done to the files on the way in may be why it failed.
        `${outcome.message}\n${draft.message}`.trim(),
        outcome.difference && JSON.stringify(outcome.difference),
        versionId,
      );
    }
    publishDrafts(app, draft.problemId);
    rejudgeIfDue(app, draft.problemId);
  },
};
