import type { Lane } from '../../common/jobs.ts';
import type { App } from '../base/app.ts';
import type { Parameters } from '../base/database/database.ts';
import { newJobKey } from '../base/queue/job-kind.ts';

const OF_JUDGING = `SELECT iif(j.current, contest_id, 0) AS contestId, problem_id AS problemId
  FROM judgings j CROSS JOIN submissions s ON s.id = j.submission_id WHERE j.id = ?`;

/** For each kind of job, the contest and the problem of its subject. Work for no contest, as a rejudge is, has 0. */
const SOURCES = {
  judging: OF_JUDGING,
  drawing: OF_JUDGING,
  'test-case': 'SELECT 0 AS contestId, problem_id AS problemId FROM test_case_versions WHERE id = ?',
  'draft-check': `SELECT 0 AS contestId, problem_id AS problemId
    FROM draft_checks c CROSS JOIN drafts d ON d.id = c.draft_id WHERE c.id = ?`,
  verification: 'SELECT 0 AS contestId, id AS problemId FROM problems WHERE id = ?',
  checkup: 'SELECT 0 AS contestId, problem_id AS problemId FROM checkups WHERE id = ?',
  'setter-trial': 'SELECT 0 AS contestId, problem_id AS problemId FROM trials WHERE id = ?',
  'trial-run': 'SELECT 0 AS contestId, problem_id AS problemId FROM trial_runs WHERE id = ?',
  'personal-input': `SELECT contest_id AS contestId, problem_id AS problemId
    FROM personal_inputs p CROSS JOIN test_cases t ON t.id = p.test_case_id WHERE p.id = ?`,
};

export type JobKindName = keyof typeof SOURCES;

// All of a setter's problems are one party, so that making more problems or contests wins no more slots.
const INSERT = `INSERT OR IGNORE INTO jobs (key, lane, kind, subject_id, created_at, owner_id, contest_id, problem_id, party)
  VALUES (@key, @lane, @kind, @subjectId, @now, @contestantId, @contestId, @problemId, coalesce(
    (SELECT 'setter ' || u.id FROM problems p CROSS JOIN users u ON u.id = p.owner_id
      WHERE p.id = @problemId AND u.role <> 'admin'),
    'contest ' || CAST(@contestId AS INTEGER)))`;

/** Call it in the transaction that makes the work necessary. */
export function enqueueJob(
  app: App,
  kind: JobKindName,
  subjectId: number,
  lane: Lane,
  contestantId: number | null = null,
): void {
  const { contestId, problemId } = app.db.get(SOURCES[kind], subjectId) as Record<'contestId' | 'problemId', number>;
  app.db.run(INSERT, { key: newJobKey(), lane, kind, subjectId, now: app.clock(), contestantId, contestId, problemId });
  app.db.afterCommit(() => app.dispatcher.wake(lane));
}

/** Any program that is running for the job is stopped, and its outcome is ignored. */
export function forgetJob(app: App, kind: JobKindName, subjectId: number): void {
  const sql = 'DELETE FROM jobs WHERE kind = ? AND subject_id = ? RETURNING key, lane';
  const job = app.db.get<{ key: string; lane: Lane }>(sql, kind, subjectId);
  if (job) app.db.afterCommit(() => app.dispatcher.cancelJob(job.lane, job.key));
}

/** Gives up the pictures still to be drawn for the judgings that the condition `where` finds. */
export function forgetDrawings(app: App, where: string, ...given: Parameters): void {
  const sql = `UPDATE judgings SET drawing = 0 WHERE drawing AND ${where} RETURNING id`;
  for (const id of app.db.column<number>(sql, ...given)) forgetJob(app, 'drawing', id);
}

/** Call it before deleting the judgings that `from`, a FROM and WHERE clause, finds. */
export function forgetJobsOfJudgings(app: App, from: string, ...given: Parameters): void {
  for (const id of app.db.column<number>(`SELECT id ${from} AND (verdict IS NULL OR drawing)`, ...given))
    for (const kind of ['judging', 'drawing'] as const) forgetJob(app, kind, id);
}
