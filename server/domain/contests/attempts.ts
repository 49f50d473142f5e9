import { type App, type ContestantProblem, publish } from '../../base/app.ts';
import { sendMessage } from '../messages/messages.ts';

const EXPIRY_CHECK_MS = 500;

export interface AttemptRules {
  seconds: number;
  mostAttempts: number | null;
  sampleFirst: 0 | 1;
}

export interface Attempt {
  id: number;
  startedAt: number;
  expiresAt: number;
  givenBack: 0 | 1;
}

export function attemptRulesOf({ db }: App, contestId: number, problemId: number): AttemptRules | null {
  const sql = `SELECT seconds, most_attempts AS mostAttempts, sample_first AS sampleFirst FROM attempt_rules
    WHERE contest_id = ? AND problem_id = ?`;
  return db.get<AttemptRules>(sql, contestId, problemId) ?? null;
}

/** Oldest first. */
export function attemptsAt({ db }: App, { contestId, userId, problemId }: ContestantProblem): Attempt[] {
  const sql = `SELECT id, started_at AS startedAt, expires_at AS expiresAt, given_back AS givenBack FROM attempts
    WHERE contest_id = ? AND user_id = ? AND problem_id = ? ORDER BY id`;
  return db.all<Attempt>(sql, contestId, userId, problemId);
}

/** The attempt then costs no try and does not count towards the limit. If it is still open, it ends. */
export function giveBack(app: App, attemptId: number): void {
  const attempt = app.db.get<{ contestId: number; userId: number; title: string }>(
    `UPDATE attempts SET given_back = 1 WHERE id = ? AND NOT given_back
      RETURNING contest_id AS contestId, user_id AS userId, (SELECT title FROM problems WHERE id = problem_id) AS title`,
    attemptId,
  );
  if (!attempt) return;
  const { contestId, userId, title } = attempt;
  sendMessage(app, contestId, userId, `${title}: an attempt of yours is given back. It costs nothing.`, null);
  publish(app, 'contestant', { contestId, userId });
}

/** Marks attempts whose time has run out, so that standings hear of it. The returned function stops it. */
export function watchTimers(app: App): () => void {
  const { db } = app;
  const due = 'NOT expired AND expires_at <= ?';
  const timer = setInterval(() => {
    if (!db.exists(`SELECT 1 FROM attempts WHERE ${due}`, app.clock())) return;
    db.sharedTransaction(() => {
      const sql = `UPDATE attempts SET expired = 1 WHERE ${due} RETURNING contest_id AS contestId, user_id AS userId`;
      for (const whose of db.all<{ contestId: number; userId: number }>(sql, app.clock()))
        publish(app, 'contestant', whose);
    }).catch((error: unknown) => app.log.error({ err: error }, 'Expired attempts could not be marked'));
  }, EXPIRY_CHECK_MS);
  return () => clearInterval(timer);
}

/** A contestant who was told that a judge error cost nothing must not lose the attempt when it is judged again. */
export function giveBackIfMisled(app: App, submissionId: number): void {
  const sql = `SELECT attempt_id FROM submissions s WHERE id = ? AND attempt_id IS NOT NULL AND EXISTS (SELECT 1
    FROM judgings INDEXED BY replaced_judge_errors WHERE submission_id = s.id AND NOT current AND verdict = 'judge-error')`;
  for (const attemptId of app.db.column<number>(sql, submissionId)) giveBack(app, attemptId);
}

/** An attempt never runs past its contestant's deadline, so when that moves, so may the attempt's end. */
export function refitAttempts({ db, clock }: App, contestId: number): void {
  db.run(
    `UPDATE attempts SET expires_at = max(started_at, min(started_at + 1000 * rules.seconds, c.end_at + entry.extra_time))
      FROM attempt_rules rules, contests c, contestants entry
      WHERE attempts.contest_id = ? AND NOT expired AND expires_at > ? AND c.id = attempts.contest_id AND c.end_at IS NOT NULL
        AND (rules.contest_id, rules.problem_id) = (c.id, attempts.problem_id)
        AND (entry.contest_id, entry.user_id) = (c.id, attempts.user_id)`,
    contestId,
    clock(),
  );
}

/** For when the rules change under them. Without a problem, in the whole contest. */
export function giveBackRunning(app: App, contestId: number, problemId: number | null): void {
  const sql =
    'SELECT id FROM attempts WHERE NOT expired AND expires_at > ? AND contest_id = ? AND coalesce(problem_id = ?, 1)';
  for (const id of app.db.column<number>(sql, app.clock(), contestId, problemId)) giveBack(app, id);
}
