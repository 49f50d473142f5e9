import { judgeError } from '../../../common/assessments.ts';
import type { OutputResult } from '../../../common/jobs.ts';
import { worstVerdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { giveBackIfMisled } from '../contests/attempts.ts';
import { contestById } from '../contests/contests.ts';
import { watchForCopies } from '../inputs/copies.ts';
import { enqueueJob } from '../owed-jobs.ts';
import { keepAnswer } from '../problems/answers.ts';
import { revisionById } from '../problems/revisions.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { isDrawable } from './draw-pictures.ts';
import { type Judging, judgingById, outputsOf, taskOf, withSmallOutputs } from './judge-task.ts';
import { withPictureIfItFits, withRoomForPictures } from './picture-quota.ts';
import { feedRejudge } from './rejudges.ts';

/** An erased submission has no outputs, so its judging repeats the results that last counted. */
function repeatResults(app: App, judgingId: number, { whose, current }: Judging): void {
  const { db } = app;
  const lastId = db.number(
    'SELECT id FROM judgings WHERE submission_id = ? AND verdict IS NOT NULL ORDER BY current DESC, id DESC',
    whose.submissionId,
  );
  const columns = 'test_case_id, verdict, score, phrases, admin_message, text_digest, value, final_value, final_score';
  db.run(
    `INSERT INTO results (judging_id, ${columns}) SELECT ?, ${columns} FROM results WHERE judging_id = ?`,
    judgingId,
    lastId,
  );
  db.run(
    'UPDATE judgings SET verdict = (SELECT verdict FROM judgings WHERE id = ?), judged_at = ? WHERE id = ?',
    lastId,
    app.clock(),
    judgingId,
  );
  if (!current) feedRejudge(app, whose.problemId);
}

/** Nobody will see the pictures of a judging that another replaced while it ran. */
const isReplaced = ({ db }: App, judgingId: number): boolean =>
  db.exists('SELECT 1 FROM judgings WHERE id = ? AND NOT current AND rejudge_id IS NULL', judgingId);

export const judgeSubmission: JobKind = {
  task(app, judgingId) {
    const judging = judgingById(app, judgingId);
    if (judging.erased) return { kind: 'judge', outputs: [], inputs: {} };
    return withSmallOutputs(app, withRoomForPictures(app, judging.whose.contestantId, taskOf(app, judging)));
  },

  finish(app, judgingId, outcome) {
    const { db } = app;
    const judging = judgingById(app, judgingId);
    const { whose, current } = judging;
    const { submissionId } = whose;
    if (judging.erased) return repeatResults(app, judgingId, judging);
    const results: OutputResult[] =
      outcome.kind === 'judged'
        ? outcome.results.map((result) => withPictureIfItFits(app, whose.contestantId, result))
        : outputsOf(app, submissionId).map(({ testCaseId }) => ({
            testCaseId,
            likeness: null,
            textDigest: null,
            ...judgeError(outcome.kind === 'rejected' ? outcome.message : 'The worker answered another kind of job.'),
          }));
    for (const result of results) {
      const { testCaseId, verdict, score, value, final, picture, message, adminMessage, difference } = result;
      db.run(
        `INSERT INTO results (judging_id, test_case_id, verdict, score, phrases, admin_message, difference, text_digest,
          value, picture_hash, picture_name, final_value, final_score) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        judgingId,
        testCaseId,
        verdict,
        score,
        JSON.stringify(message),
        adminMessage,
        difference && JSON.stringify(difference),
        result.textDigest,
        value ?? null,
        picture?.hash ?? null,
        picture?.name ?? null,
        final?.value ?? null,
        final?.score ?? null,
      );
    }
    const verdict = worstVerdict(results.map((result) => result.verdict));
    const isDrawn =
      revisionById(app, judging.revisionId).rules.visualiser !== null &&
      results.some((one) => isDrawable(one.verdict)) &&
      !isReplaced(app, judgingId);
    const sql = 'UPDATE judgings SET verdict = ?, judged_at = ?, drawing = ? WHERE id = ?';
    db.run(sql, verdict, app.clock(), Number(isDrawn), judgingId);
    // A rejudge's work has no owner, so that a contestant's new pictures do not wait behind it.
    if (isDrawn) enqueueJob(app, 'drawing', judgingId, 'pictures', current ? whose.contestantId : null);
    for (const computed of outcome.kind === 'judged' ? outcome.computed : []) keepAnswer(app, computed);
    if (results.some(({ final }) => final))
      db.run('UPDATE contests SET has_final_values = 1 WHERE id = ? AND NOT has_final_values', whose.contestId);
    if (!current) return feedRejudge(app, whose.problemId);
    const isRejected = verdict === 'wrong-answer' || verdict === 'partial';
    if (isRejected && !withholdsFromOwner(app, contestById(app, whose.contestId), whose.problemId))
      giveBackIfMisled(app, submissionId);
    for (const result of results) watchForCopies(app, whose, result);
  },
};
