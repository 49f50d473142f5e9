import type { App } from '../../base/app.ts';
import { judgeAlike, versionToJudgeBy } from '../problems/compare-revisions.ts';
import type { TestKind } from '../problems/model.ts';
import { problemById } from '../problems/problems.ts';
import { findTestCase, type Revision, revisionById, secretTestCases } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import type { Contest, Pins } from './contests.ts';
import { problemsOf } from './contests.ts';
import { phaseOf } from './schedule.ts';

/**
 * What a contest hands out and takes uploads for. Where a correction has reached it after its end, it has the corrected
 * answers, points and programs, but none of the secret inputs that were added for some later contest.
 */
export function revisionPlayed(app: App, { revisionId, testSetId }: Pins): Revision {
  const judging = revisionById(app, revisionId);
  if (testSetId === revisionId) return judging;
  const secret = secretTestCases(revisionById(app, testSetId)).map((own) => {
    const corrected = versionToJudgeBy(judging, own);
    return { ...corrected, kind: own.kind, settings: { ...corrected.settings, group: own.settings.group } };
  });
  const names = new Set(secret.map(({ name }) => name.toLowerCase()));
  const samples = judging.testSet.filter(({ kind, name }) => kind === 'sample' && !names.has(name.toLowerCase()));
  return { ...judging, id: testSetId, testSet: [...samples, ...secret].sort(inListOrder) };
}

/** Whether an output earns points, by what its test case is now rather than what it was when the output was sent. */
export function isScored(played: Revision, sent: { testCaseId: number; kind: TestKind; inputHash: string }): boolean {
  const name = played.history.get(sent.testCaseId)?.[0]?.name ?? '';
  const now = findTestCase(played, name);
  const isSame = now?.testCaseId === sent.testCaseId && now.input.hash === sent.inputHash;
  return (isSame ? now.kind : sent.kind) === 'secret';
}

export function movePins(app: App, contestId: number, problemId: number, { revisionId, testSetId }: Pins): void {
  const sql = 'UPDATE contest_problems SET revision_id = ?, test_set_id = ? WHERE contest_id = ? AND problem_id = ?';
  app.db.run(sql, revisionId, testSetId, contestId, problemId);
}

/** A contest that runs again takes up what has changed since its end, unless that would need its outputs judged again. */
export function catchUpIfRunning(app: App, contest: Contest): void {
  if (phaseOf(app, contest) === 'over') return;
  for (const played of problemsOf(app, contest)) {
    const { revisionId } = problemById(app, played.id);
    if (played.testSetId === revisionId) continue;
    const hasUploads = app.db.exists(
      'SELECT 1 FROM submissions WHERE contest_id = ? AND problem_id = ?',
      contest.id,
      played.id,
    );
    if (hasUploads && !judgeAlike(revisionById(app, played.revisionId), revisionById(app, revisionId))) continue;
    movePins(app, contest.id, played.id, { revisionId, testSetId: revisionId });
  }
}
