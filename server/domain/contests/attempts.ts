import type { App } from '../../base/app.ts';
import { sendMessage } from '../messages/messages.ts';
import { cachedRows } from './cached-rows.ts';
import type { ContestantProblem } from './contestants.ts';
import type { Contest } from './contests.ts';
import { windowOn } from './schedule.ts';
import { OWN_TIME, type OwnTime, type Window } from './window.ts';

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

/** A problem's rules for timed attempts. Rules set for personal inputs apply only while the contest has those. */
export function attemptRulesOf(app: App, contest: Contest, problemId: number): AttemptRules | null {
  const sql = `SELECT problem_id AS id, for_fixed_input AS forFixedInput, seconds, most_attempts AS mostAttempts,
    sample_first AS sampleFirst FROM attempt_rules WHERE contest_id = ?`;
  const all = cachedRows<AttemptRules & { id: number; forFixedInput: 0 | 1 }>(app, sql, contest.id);
  const found = all.find(({ id, forFixedInput }) => id === problemId && (forFixedInput || contest.personalInputs));
  return found ? { seconds: found.seconds, mostAttempts: found.mostAttempts, sampleFirst: found.sampleFirst } : null;
}

/** Oldest first. */
export function attemptsAt({ db }: App, { contestantId, problemId }: ContestantProblem): Attempt[] {
  const sql = `SELECT id, started_at AS startedAt, expires_at AS expiresAt, given_back AS givenBack FROM attempts
    WHERE contestant_id = ? AND problem_id = ? ORDER BY id`;
  return db.all<Attempt>(sql, contestantId, problemId);
}

/** The attempt then costs no try and does not count towards the limit. If it is still open, it ends. */
export function giveBack(app: App, attemptId: number): void {
  const attempt = app.db.get<{ contestId: number; contestantId: number; title: string }>(
    `UPDATE attempts SET given_back = 1 WHERE id = ? AND NOT given_back
      RETURNING contest_id AS contestId, contestant_id AS contestantId, (SELECT title FROM problems WHERE id = problem_id) AS title`,
    attemptId,
  );
  if (!attempt) return;
  const { title, ...whose } = attempt;
  sendMessage(app, whose, [{ code: 'given-back', title }]);
}

/** Marks attempts whose time has run out, so that standings update. Returns a function that stops the watch. */
export function watchTimers(app: App): () => void {
  const { db } = app;
  const due = 'NOT expired AND expires_at <= ?';
  const timer = setInterval(() => {
    if (!db.exists(`SELECT 1 FROM attempts WHERE ${due}`, app.clock())) return;
    db.sharedTransaction(() => db.run(`UPDATE attempts SET expired = 1 WHERE ${due}`, app.clock())).catch(
      (error: unknown) => app.log.error({ err: error }, 'Expired attempts could not be marked'),
    );
  }, EXPIRY_CHECK_MS);
  return () => clearInterval(timer);
}

/** A contestant who was told that a judge error cost nothing must not lose the attempt when it is judged again. */
export function giveBackIfMisled(app: App, submissionId: number): void {
  const sql = `SELECT attempt_id FROM submissions s WHERE id = ? AND attempt_id IS NOT NULL AND EXISTS (SELECT 1
    FROM judgings INDEXED BY replaced_judge_errors WHERE submission_id = s.id AND NOT current AND verdict = 'judge-error')`;
  for (const attemptId of app.db.column<number>(sql, submissionId)) giveBack(app, attemptId);
}

/** Gives back running attempts when their rules change. A null `problemId` means the whole contest. */
export function giveBackRunning(app: App, contestId: number, problemId: number | null): void {
  const sql =
    'SELECT id FROM attempts WHERE NOT expired AND expires_at > ? AND contest_id = ? AND coalesce(problem_id = ?, 1)';
  for (const id of app.db.column<number>(sql, app.clock(), contestId, problemId)) giveBack(app, id);
}

/** An attempt never runs past its contestant's deadline. */
export function endOfAttempt({ dueAt }: Window, startedAt: number, seconds: number): number {
  return Math.max(startedAt, Math.min(startedAt + 1000 * seconds, dueAt));
}

/** Moves the ends of running attempts after a deadline has moved. */
export function refitAttempts(app: App, contest: Contest): void {
  const { db, clock } = app;
  const running = db.all<{ id: number; begunAt: number; seconds: number; problemId: number } & OwnTime>(
    `SELECT a.id, a.problem_id AS problemId, a.started_at AS begunAt, seconds, ${OWN_TIME} FROM attempts a
      JOIN attempt_rules USING (contest_id, problem_id) JOIN contestants c ON c.id = contestant_id
      WHERE a.contest_id = ? AND NOT expired AND expires_at > ?`,
    contest.id,
    clock(),
  );
  for (const { id, begunAt, seconds, ...contestant } of running) {
    const expiresAt = endOfAttempt(windowOn(app, contest, contestant), begunAt, seconds);
    db.run('UPDATE attempts SET expires_at = ? WHERE id = ?', expiresAt, id);
  }
}
