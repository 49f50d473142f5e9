// The record of who has opened which hints. A team opens them together.

import type { App } from '../../base/app.ts';
import type { ContestantProblem } from './contestants.ts';

export function countOpenedHints({ db }: App, { contestantId, problemId }: ContestantProblem): number {
  const sql = 'SELECT count(*) FROM opened_hints WHERE contestant_id = ? AND problem_id = ?';
  return db.number(sql, contestantId, problemId);
}

export function recordOpenedHint({ db, clock }: App, whose: ContestantProblem, number: number): void {
  db.run(
    'INSERT INTO opened_hints (contest_id, contestant_id, problem_id, number, opened_at) VALUES (?, ?, ?, ?, ?)',
    ...[whose.contestId, whose.contestantId, whose.problemId, number, clock()],
  );
}

/** Somebody who joins a team brings what they have read alone. */
export function passOnHints({ db }: App, contestantId: number, teamId: number): void {
  const sql = `INSERT OR IGNORE INTO opened_hints (contest_id, contestant_id, problem_id, number, opened_at)
    SELECT contest_id, ?, problem_id, number, opened_at FROM opened_hints WHERE contestant_id = ?`;
  db.run(sql, teamId, contestantId);
}

export function hintsOpenedBy(
  { db }: App,
  contestantId: number,
): { problem: string; number: number; openedAt: number }[] {
  const sql = `SELECT slug AS problem, number, opened_at AS openedAt FROM opened_hints
    CROSS JOIN problems ON problems.id = problem_id WHERE contestant_id = ? ORDER BY opened_at, number`;
  return db.all(sql, contestantId);
}

export const hasOpenedHints = ({ db }: App, contestId: number): boolean =>
  db.exists('SELECT 1 FROM opened_hints WHERE contest_id = ?', contestId);

export interface HintCount {
  contestantId: number;
  problemId: number;
  /** The hints from 1 to this number have been opened. */
  count: number;
  lastOpenedAt: number;
}

/** A row for each contestant and problem with an opened hint, the latest first. `groups` is null for everybody. */
export function hintCounts(
  { db }: App,
  contestId: number,
  groups: string[] | null = null,
  limit = -1,
  offset = 0,
): HintCount[] {
  const sql = `SELECT contestant_id AS contestantId, problem_id AS problemId, count(*) AS count,
      max(opened_at) AS lastOpenedAt
    FROM opened_hints h CROSS JOIN contest_problems USING (contest_id, problem_id)
    WHERE h.contest_id = @contestId AND (@groups IS NULL
      OR (SELECT group_name FROM contestants WHERE id = contestant_id) IN (SELECT value FROM json_each(@groups)))
    GROUP BY contestant_id, problem_id ORDER BY lastOpenedAt DESC, 1, 2 LIMIT @limit OFFSET @offset`;
  return db.all(sql, { contestId, groups: groups && JSON.stringify(groups), limit, offset });
}
