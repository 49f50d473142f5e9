import { namesOrCount, testCasesInWords } from '../../../common/words/notice-phrases.ts';
import type { Phrase } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { contestsReserving } from '../contests/access.ts';
import { sendMessage } from '../messages/messages.ts';
import { insertRevision, makeCurrent, problemById } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { draftsOf, isPreparing, type Version } from '../problems/versions.ts';

/** Brings the ready drafts into one new revision, once none is preparing, so that nobody solves half a test set. */
export function publishDrafts(app: App, problemId: number): void {
  if (isPreparing(app, problemId)) return;
  const ready = draftsOf(app, problemId).filter(({ state }) => state === 'ready');
  if (ready.length === 0) return;

  const { rules, history } = revisionById(app, problemById(app, problemId).revisionId);
  const revisionId = insertRevision(app, problemId, rules, `Added or edited ${testCasesInWords(namesOf(ready))}`);
  for (const { id, testCaseId } of ready) {
    app.db.run(
      'UPDATE test_case_versions SET dropped_in = ? WHERE test_case_id = ? AND added_in IS NOT NULL AND dropped_in IS NULL',
      revisionId,
      testCaseId,
    );
    app.db.run('UPDATE test_case_versions SET added_in = ? WHERE id = ?', revisionId, id);
  }
  if (ready.some((draft) => history.get(draft.testCaseId)?.some((earlier) => corrects(draft, earlier)))) {
    const judged = 'EXISTS (SELECT 1 FROM submissions WHERE problem_id = problems.id)';
    app.db.run(`UPDATE problems SET rejudge_due = 1 WHERE id = ? AND ${judged}`, problemId);
  }
  makeCurrent(app, problemId, revisionId);
  tellRunningContests(
    app,
    problemId,
    ready.filter((draft) => draft.input?.hash !== history.get(draft.testCaseId)?.[0]?.input.hash),
  );
}

function tellRunningContests(app: App, problemId: number, newInputs: Version[]): void {
  if (newInputs.length === 0) return;
  const notice: Phrase = { code: 'new-inputs', title: problemById(app, problemId).title, tests: namesOf(newInputs) };
  for (const { id, startAt } of contestsReserving(app, problemId)) {
    if (app.clock() >= startAt) sendMessage(app, { contestId: id }, [notice]);
  }
}

function namesOf(versions: Version[]): string[] | number {
  return namesOrCount(versions.map(({ name }) => name));
}

/** The same input with another answer or other points: outputs already judged may deserve another result. */
function corrects(draft: Version, earlier: Version): boolean {
  const isJudgedAlike =
    draft.suppliedAnswer?.hash === earlier.suppliedAnswer?.hash &&
    draft.settings.maxScore === earlier.settings.maxScore;
  return draft.input?.hash === earlier.input?.hash && !isJudgedAlike;
}
