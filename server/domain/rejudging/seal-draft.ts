import type { App } from '../../base/app.ts';
import { feedRejudge, openRejudge } from '../judging/rejudges.ts';
import { forgetJob } from '../owed-jobs.ts';
import { orderCheckup } from '../problems/checkups.ts';
import { judgeAlike } from '../problems/compare-revisions.ts';
import { insertRevision } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { affectedContests, needsRejudge } from './affected-contests.ts';
import { closeDraft, type Draft, deleteVersions, liveRevision } from './drafts.ts';
import { deleteUnusedJudgings } from './switch-judgings.ts';

// A prepared draft is sealed: it gets a revision that no contest plays yet, and a rejudge by that. A further edit unseals it.

/** `change` is the draft in words. */
export function seal(app: App, draft: Draft, change: string): void {
  const { db } = app;
  const { problemId } = draft;
  const live = liveRevision(app, problemId);
  const revisionId = insertRevision(app, problemId, draft.rules ?? live.rules, change);
  const ids = { problemId, revisionId };
  db.run(
    `UPDATE test_case_versions AS v SET dropped_in = @revisionId
      WHERE problem_id = @problemId AND added_in IS NOT NULL AND dropped_in IS NULL
        AND ((SELECT leaving FROM test_cases WHERE id = v.test_case_id)
          OR EXISTS (SELECT 1 FROM test_case_versions WHERE test_case_id = v.test_case_id AND in_draft))`,
    ids,
  );
  db.run('UPDATE test_case_versions SET added_in = @revisionId WHERE problem_id = @problemId AND in_draft', ids);
  const next = revisionById(app, revisionId);
  const affectsVerdicts =
    draft.judgesAgain === 1 ||
    !judgeAlike(live, next) ||
    affectedContests(app, draft, next).some((affected) => needsRejudge(app, affected));
  db.run(
    `INSERT INTO rejudges (problem_id, revision_id, state, affects_verdicts, waits_up_to)
      SELECT @problemId, @revisionId, 'judging', @affects, coalesce(max(id), 0) FROM submissions WHERE problem_id = @problemId`,
    { ...ids, affects: Number(affectsVerdicts) },
  );
  orderCheckup(app, problemId, revisionId);
  feedRejudge(app, problemId);
}

export function unseal(app: App, { problemId }: Draft): void {
  const { db } = app;
  const rejudge = openRejudge(app, problemId);
  if (!rejudge) return;
  const { id, revisionId } = rejudge;
  deleteUnusedJudgings(app, id);
  for (const checkupId of db.column<number>('DELETE FROM checkups WHERE revision_id = ? RETURNING id', revisionId))
    forgetJob(app, 'checkup', checkupId);
  for (const end of ['added_in', 'dropped_in'])
    db.run(`UPDATE test_case_versions SET ${end} = NULL WHERE problem_id = ? AND ${end} = ?`, problemId, revisionId);
  db.run('DELETE FROM rejudges WHERE id = ?', id);
  db.run('DELETE FROM revisions WHERE id = ?', revisionId);
}

const OF_LIVE_TEST_CASE = `EXISTS (SELECT 1 FROM test_case_versions live
  WHERE live.test_case_id = test_case_versions.test_case_id AND live.added_in IS NOT NULL AND live.dropped_in IS NULL)`;

/** Every test case that contestants have is then as they have it: refused edits go too, even those from before the draft. */
export function discardDraft(app: App, draft: Draft): void {
  app.db.transaction(() => {
    unseal(app, draft);
    deleteVersions(app, draft.problemId, OF_LIVE_TEST_CASE);
    closeDraft(app, draft);
  });
}
