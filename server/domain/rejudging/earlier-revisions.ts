import type { App } from '../../base/app.ts';
import { conflict, notFound } from '../../base/refusal.ts';
import type { User } from '../accounts/users.ts';
import { contestById } from '../contests/contests.ts';
import { contestNameFor } from '../contests/listing.ts';
import type { Problem } from '../problems/problems.ts';
import { programsIn, requireIsolationForReturning } from '../problems/program-trust.ts';
import { findTestCase, revisionById } from '../problems/revisions.ts';
import { draftInWords } from './describe-draft.ts';
import { liveRevision, openDraft } from './drafts.ts';
import { editDraft } from './edit-draft.ts';
import { asItCounts, isSameContent, type TestState, testStates } from './test-states.ts';

const HAVE_COUNTED = `FROM revisions WHERE problem_id = ?
  AND id NOT IN (SELECT revision_id FROM rejudges WHERE state <> 'applied')`;

/** The revisions that have been in force, newest first. */
export function listRevisions(
  { db }: App,
  problemId: number,
  limit: number,
  offset: number,
): { id: number; change: string; createdAt: number }[] {
  const sql = `SELECT id, change, created_at AS createdAt ${HAVE_COUNTED} ORDER BY id DESC LIMIT ? OFFSET ?`;
  return db.all(sql, problemId, limit, offset);
}

const MAX_NAMED = 10;

/** The descriptions of the revisions since this one, newest first. */
export function changesSince({ db }: App, problemId: number, revisionId: number): string[] {
  return db.column(
    `SELECT change ${HAVE_COUNTED} AND id > ? ORDER BY id DESC LIMIT ?`,
    problemId,
    revisionId,
    MAX_NAMED,
  );
}

/** The names of the contests that play an earlier revision than the problem's. */
export function contestsBehind(app: App, reader: User, { id, revisionId }: Problem): string[] {
  const sql =
    'SELECT contest_id FROM contest_problems WHERE problem_id = ? AND revision_id <> ? ORDER BY 1 DESC LIMIT ?';
  return app.db
    .column<number>(sql, id, revisionId, MAX_NAMED)
    .map((contestId) => contestNameFor(app, reader, contestById(app, contestId)));
}

/** Opens a draft that would make the problem as it was in that revision. */
export function loadAsDraft(app: App, problemId: number, revisionId: number): void {
  if (!app.db.exists(`SELECT 1 ${HAVE_COUNTED} AND id = ?`, problemId, revisionId)) notFound('revision');
  const open = openDraft(app, problemId);
  if (open && draftInWords(app, open))
    throw conflict('The problem has a draft with edits in it. Apply or discard that first.');
  const live = liveRevision(app, problemId);
  const { rules, testSet } = revisionById(app, revisionId);
  requireIsolationForReturning(app, programsIn(rules, testSet), programsIn(live.rules, live.testSet));
  const wanted = new Set(testSet.map(({ testCaseId }) => testCaseId));
  const wantedNames = new Set(testSet.map(({ name }) => name.toLowerCase()));
  const isInTheWay = ({ testCaseId, name, live }: TestState): boolean =>
    !wanted.has(testCaseId) && (live !== null || wantedNames.has(name.toLowerCase()));
  const edited = testSet
    .map((testCase) => asItCounts(rules, testCase))
    .filter((then) => {
      const now = findTestCase(live, then.name);
      return now?.testCaseId !== then.testCaseId || !isSameContent(asItCounts(live.rules, now), then);
    });
  editDraft(app, problemId, 'kept', {
    rules,
    put: edited.map((content) => ({ testCaseId: content.testCaseId, content, note: '' })),
    remove: testStates(app, problemId)
      .filter(isInTheWay)
      .map(({ testCaseId }) => testCaseId),
  });
}
