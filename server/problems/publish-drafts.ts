import type { Judge } from '../judge.ts';
import { insertRevision, makeCurrent, problemById } from './problems.ts';
import { revisionById } from './revisions.ts';
import { draftsOf, isPreparing } from './versions.ts';

const NAMES_LISTED = 5;

/** Brings the ready drafts into one new revision, once none is preparing, so that nobody solves half a test set. */
export function publishDrafts(judge: Judge, problemId: number): void {
  if (isPreparing(judge, problemId)) return;
  const ready = draftsOf(judge, problemId).filter(({ state }) => state === 'ready');
  if (ready.length === 0) return;

  const { rules } = revisionById(judge, problemById(judge, problemId).revisionId);
  const names = ready.length > NAMES_LISTED ? `${ready.length} test cases` : ready.map(({ name }) => name).join(', ');
  const revisionId = insertRevision(judge, problemId, rules, `Added or edited ${names}`);
  for (const { id, testCaseId } of ready) {
    judge.db.run(
      'UPDATE test_case_versions SET dropped_in = ? WHERE test_case_id = ? AND added_in IS NOT NULL AND dropped_in IS NULL',
      revisionId,
      testCaseId,
    );
    judge.db.run('UPDATE test_case_versions SET added_in = ? WHERE id = ?', revisionId, id);
  }
  makeCurrent(judge, problemId, revisionId);
}
