// A visualiser runs in a job of its own, after the verdict. The checker runs again in it, to give it its feedback folder.

import type { OutputResult } from '../../../common/jobs.ts';
import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { JobKind } from '../../base/queue/job-kind.ts';
import { revisionById } from '../problems/revisions.ts';
import { recordVisualiserFaults } from '../problems/visualiser-faults.ts';
import { judgingById, taskOf, withSmallOutputs } from './judge-task.ts';
import { NO_ROOM, withPictureIfItFits, withRoomForPictures } from './picture-quota.ts';

/** A presentation error is free, so a picture of it would be a free look at the answer. */
export const isDrawable = (verdict: Verdict): boolean => verdict !== 'presentation-error' && verdict !== 'judge-error';

/** By test case, the picture that the checker has left of each output that is to be drawn. */
function toDraw({ db }: App, judgingId: number): Map<number, string | null> {
  const sql = 'SELECT test_case_id AS testCaseId, verdict, picture_hash AS picture FROM results WHERE judging_id = ?';
  const results = db.all<{ testCaseId: number; verdict: Verdict; picture: string | null }>(sql, judgingId);
  return new Map(results.filter(({ verdict }) => isDrawable(verdict)).map((one) => [one.testCaseId, one.picture]));
}

const KEEP = 'UPDATE results SET picture_hash = ?, picture_name = ? WHERE judging_id = ? AND test_case_id = ?';
const LEAVE_OUT = `UPDATE results SET phrases = json_insert(phrases, '$[#]', json(@phrase))
  WHERE judging_id = @judgingId AND test_case_id = @testCaseId AND NOT instr(phrases, @phrase)`;

const notRun = (reason: string): string => `The visualiser could not be run. ${reason}`;

/** Only outputs that were judged are drawn, so a judge error here means that the checker's second run failed. */
const withFaultOfChecker = (result: OutputResult): OutputResult =>
  result.verdict === 'judge-error' ? { ...result, visualiserFault: notRun(result.adminMessage) } : result;

export const drawPictures: JobKind = {
  task(app, judgingId) {
    const judging = judgingById(app, judgingId);
    const { visualiser } = revisionById(app, judging.revisionId).rules;
    const wanted = toDraw(app, judgingId);
    const outputs = taskOf(app, judging)
      .outputs.filter(({ testCaseId }) => wanted.has(testCaseId))
      .map((output) => ({ ...output, visualiser, earlier: [], isPersonal: false }));
    const task = withRoomForPictures(app, judging.whose.contestantId, { kind: 'judge', outputs, inputs: {} });
    return withSmallOutputs(app, task);
  },

  finish(app, judgingId, outcome) {
    const { db } = app;
    const { whose, revisionId } = judgingById(app, judgingId);
    db.run('UPDATE judgings SET drawing = 0 WHERE id = ?', judgingId);
    const before = toDraw(app, judgingId);
    for (const result of outcome.kind === 'judged' ? outcome.results : []) {
      const { testCaseId } = result;
      if (result.picture && result.picture.hash === before.get(testCaseId)) continue;
      const { picture, message } = withPictureIfItFits(app, whose.contestantId, { ...result, message: [] });
      if (picture) db.run(KEEP, picture.hash, picture.name, judgingId, testCaseId);
      else if (message.length > 0) db.run(LEAVE_OUT, { phrase: JSON.stringify(NO_ROOM), judgingId, testCaseId });
    }
    const visualiserFault = outcome.kind === 'rejected' ? notRun(outcome.message) : '';
    const faults =
      outcome.kind === 'judged'
        ? outcome.results.map(withFaultOfChecker)
        : [...before.keys()].map((testCaseId) => ({ testCaseId, visualiserFault }));
    recordVisualiserFaults(app, { id: judgingId, problemId: whose.problemId, revisionId }, faults);
  },
};
