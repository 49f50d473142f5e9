import type { App } from '../../base/app.ts';
import { judgeAlike, secretInputs, versionToJudgeBy } from '../problems/compare-revisions.ts';
import type { TestKind } from '../problems/model.ts';
import { problemById } from '../problems/problems.ts';
import { type Revision, revisionById, secretTestCases } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import { type Contest, type ContestProblem, type Pins, problemsOf } from './contests.ts';
import { areMarksSettled } from './schedule.ts';
import { dropOutdatedSpares } from './spare-inputs.ts';

/**
 * The revision that a contest hands out and takes uploads for. Where a correction has reached it after its end, it has
 * the corrected answers, points and programs, but none of the secret inputs that were added for some later contest.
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

/** Whether an output earns points, by what its test case last was with that input rather than when the output was sent. */
export function isScored(played: Revision, sent: { testCaseId: number; kind: TestKind; inputHash: string }): boolean {
  const latest = played.history.get(sent.testCaseId)?.find(({ input }) => input.hash === sent.inputHash);
  return (latest ?? sent).kind === 'secret';
}

export function movePins(app: App, contestId: number, played: ContestProblem, { revisionId, testSetId }: Pins): void {
  const sql = 'UPDATE contest_problems SET revision_id = ?, test_set_id = ? WHERE contest_id = ? AND problem_id = ?';
  app.db.run(sql, revisionId, testSetId, contestId, played.id);
  dropOutdatedSpares(app, contestId, revisionById(app, played.revisionId), revisionById(app, revisionId));
}

/** False if catching up needs a rejudge, may hand out another contest's input, or undoes the setter's choice. */
function mayCatchUp(app: App, { id, revisionId, testSetId }: ContestProblem, live: Revision): boolean {
  const had = secretInputs(revisionById(app, testSetId));
  return (
    judgeAlike(revisionById(app, revisionId), live) &&
    [...secretInputs(live)].every((input) => had.has(input)) &&
    !app.db.exists('SELECT 1 FROM rejudges WHERE problem_id = ? AND revision_id > ? AND declined', id, testSetId)
  );
}

/** A contest that runs again takes up what has changed since its end. */
export function catchUpIfRunning(app: App, contest: Contest): void {
  if (areMarksSettled(app, contest)) return;
  const uploads = 'SELECT 1 FROM submissions WHERE contest_id = ? AND problem_id = ?';
  for (const played of problemsOf(app, contest)) {
    const { revisionId } = problemById(app, played.id);
    if (played.testSetId === revisionId) continue;
    if (!app.db.exists(uploads, contest.id, played.id) || mayCatchUp(app, played, revisionById(app, revisionId)))
      movePins(app, contest.id, played, { revisionId, testSetId: revisionId });
  }
}
