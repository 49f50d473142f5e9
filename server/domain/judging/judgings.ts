import type { Lane } from '../../../common/jobs.ts';
import type { App } from '../../base/app.ts';
import { inSteps } from '../../base/in-steps.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { enqueueJob, forgetDrawings } from '../owed-jobs.ts';
import type { Problem } from '../problems/problems.ts';
import { revisionById } from '../problems/revisions.ts';
import { feedRejudge } from './rejudges.ts';

const MAX_QUICK_BYTES = 2 * 2 ** 20;
const STARTED_AT_ONCE = 200;

function whoseSubmission({ db }: App, submissionId: number): ContestantProblem & { submissionId: number } {
  const sql = `SELECT id AS submissionId, contest_id AS contestId, contestant_id AS contestantId, problem_id AS problemId
    FROM submissions WHERE id = ?`;
  return db.get(sql, submissionId) as ContestantProblem & { submissionId: number };
}

// The problem may have been taken out of the contest since.
const JUDGED_BY = `SELECT coalesce(cp.revision_id, p.revision_id) AS revisionId, on_hold AS onHold FROM problems p
  LEFT JOIN contest_problems cp ON contest_id = ? AND problem_id = p.id WHERE p.id = ?`;

function liveLane(app: App, submissionId: number, revisionId: number): Lane {
  const bytes = app.db.number('SELECT sum(output_size) FROM outputs WHERE submission_id = ?', submissionId);
  if (bytes > MAX_QUICK_BYTES) return 'large';
  const { checkers, comparison } = revisionById(app, revisionId).rules;
  return checkers.length > 0 || comparison.measure ? 'checked' : 'quick';
}

/** Gives a submission a new current judging by the revision that its contest plays, in place of any it had. */
export function startJudging(app: App, submissionId: number): void {
  const { db } = app;
  const whose = whoseSubmission(app, submissionId);
  const { revisionId, onHold } = db.get(JUDGED_BY, whose.contestId, whose.problemId) as Pick<
    Problem,
    'revisionId' | 'onHold'
  >;
  forgetDrawings(app, 'submission_id = ? AND current', submissionId);
  db.run('UPDATE judgings SET current = 0 WHERE submission_id = ? AND current', submissionId);
  const id = db.insert(
    'INSERT INTO judgings (submission_id, revision_id, current) VALUES (?, ?, 1)',
    submissionId,
    revisionId,
  );
  if (!onHold) enqueueJob(app, 'judging', id, liveLane(app, submissionId, revisionId), whose.contestantId);
  feedRejudge(app, whose.problemId);
}

/** Starts judging the next few submissions that `sql` finds after an id. Returns their ids. */
function startNextJudgings(app: App, sql: string, after: number): number[] {
  const ids = app.db.column<number>(sql, after, STARTED_AT_ONCE);
  for (const id of ids) startJudging(app, id);
  return ids;
}

const NO_LONGER_HELD = `SELECT j.submission_id FROM judgings j INDEXED BY current_judgings_by_verdict
  CROSS JOIN submissions s ON s.id = j.submission_id CROSS JOIN problems p ON p.id = s.problem_id
  WHERE j.current AND j.verdict IS NULL AND j.submission_id > ? AND NOT p.on_hold
    AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = 'judging' AND subject_id = j.id)
  ORDER BY j.submission_id LIMIT ?`;

/** Queues the submissions that waited while judging was on hold, a few at a time. A restart resumes this. */
export function judgeThoseHeld(app: App): void {
  const { db } = app;
  let after = 0;
  const startSome = (): boolean => {
    const ids = startNextJudgings(app, NO_LONGER_HELD, after);
    db.afterCommit(() => {
      after = ids.at(-1) ?? after;
    });
    return ids.length === STARTED_AT_ONCE;
  };
  if (db.transaction(startSome)) db.afterCommit(() => void inSteps(app, 'Ending a hold', startSome));
}

/** Ends a hold on judging. The waiting submissions are judged by the problem as it now is. */
export function endHold(app: App, problemId: number): void {
  app.db.transaction(() => {
    if (app.db.run('UPDATE problems SET on_hold = 0 WHERE id = ? AND on_hold', problemId) === 0) return;
    judgeThoseHeld(app);
  });
}

export function putOnHold(app: App, problemId: number): void {
  app.db.run('UPDATE problems SET on_hold = 1 WHERE id = ?', problemId);
}

/** Judges afresh every submission on which the judge failed, and returns how many. */
export async function retryJudgeErrors(app: App): Promise<number> {
  const { db } = app;
  const failed = `SELECT submission_id FROM judgings WHERE current AND verdict = 'judge-error' AND submission_id > ?
    ORDER BY submission_id LIMIT ?`;
  for (let retried = 0, after = 0; ; ) {
    const batch = await db.sharedTransaction(() => startNextJudgings(app, failed, after));
    retried += batch.length;
    if (batch.length < STARTED_AT_ONCE) return retried;
    after = batch.at(-1) as number;
  }
}

/** How many outputs of a pending submission are done, by the latest word from its worker. */
export function judgedSoFar({ db, dispatcher }: App, submissionId: number): number {
  const sql = `SELECT key FROM judgings j CROSS JOIN jobs ON kind = 'judging' AND subject_id = j.id
    WHERE submission_id = ? AND current`;
  const [key] = db.column<string>(sql, submissionId);
  return key ? dispatcher.progressOf(key) : 0;
}
