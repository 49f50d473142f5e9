import { z } from 'zod';
import { readInstant } from '../contests/contest-fields.ts';
import { type Contest, problemIn } from '../contests/contests.ts';
import { blankOr, checkbox, wholeNumber } from '../http/parse.ts';
import { type Judge, publish } from '../judge.ts';
import { personalTestCases } from '../personal/personal-tests.ts';
import { revisionById } from '../problems/revisions.ts';
import { conflict } from '../refusal.ts';
import { giveBack, giveBackRunning } from './attempts.ts';

export const DEFAULT_MINUTES = 6;
const MINUTES_RULE = 'Use a number of minutes from 0.01 to 10000.';

export const attemptFields = z.object({
  timed: z.boolean().or(checkbox),
  minutes: blankOr(z.coerce.number(MINUTES_RULE).min(0.01, MINUTES_RULE).max(10_000, MINUTES_RULE)),
  mostAttempts: blankOr(wholeNumber(1, 10_000)),
  sampleFirst: z.boolean().or(checkbox),
});

export function setAttemptRules(
  judge: Judge,
  contest: Contest,
  slug: string,
  fields: z.output<typeof attemptFields>,
): void {
  const { timed, minutes = DEFAULT_MINUTES, mostAttempts = null, sampleFirst } = fields;
  const problem = problemIn(judge, contest, slug);
  if (timed && (!contest.personalInputs || personalTestCases(revisionById(judge, problem.revisionId)).length === 0)) {
    throw conflict('Timed attempts need personal inputs, and a problem with a generator recipe.');
  }
  judge.db.transaction(() => {
    judge.db.run('DELETE FROM attempt_rules WHERE contest_id = ? AND problem_id = ?', contest.id, problem.id);
    const row = [contest.id, problem.id, Math.ceil(minutes * 60), mostAttempts, Number(sampleFirst)];
    if (timed) judge.db.run('INSERT INTO attempt_rules VALUES (?, ?, ?, ?, ?)', ...row);
    else giveBackRunning(judge, contest.id, problem.id);
    publish(judge, 'contest', { contestId: contest.id });
  });
}

export interface ListedAttempt {
  id: number;
  username: string;
  problem: string;
  startedAt: number;
  expiresAt: number;
  givenBack: 0 | 1;
  /** How many of its outputs for secret test cases were accepted, and how many rejected. */
  accepted: number;
  rejected: number;
}

const resultsOf = (verdicts: string): string => `(SELECT count(*) FROM submissions s
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id AND v.kind = 'secret'
  CROSS JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id AND r.verdict IN (${verdicts})
  WHERE (s.contest_id, s.user_id, s.problem_id, s.attempt_id) = (a.contest_id, a.user_id, a.problem_id, a.id))`;

/** Whose attempts, and running at some time between which two. Each part is optional. */
export const attemptFilter = z.object({
  username: blankOr(z.string()),
  from: blankOr(z.string()),
  until: blankOr(z.string()),
});

/** Newest first. A `limit` of -1 gives them all. */
export function listAttempts(
  judge: Judge,
  contest: Contest,
  filter: z.output<typeof attemptFilter>,
  limit: number,
  offset: number,
): ListedAttempt[] {
  const instant = (field: 'from' | 'until'): number | null =>
    filter[field] ? readInstant(filter[field], contest.timeZone, field) : null;
  return judge.db.all<ListedAttempt>(
    `SELECT a.id, username, slug AS problem, started_at AS startedAt, expires_at AS expiresAt, given_back AS givenBack,
        ${resultsOf("'accepted'")} AS accepted, ${resultsOf("'wrong-answer', 'partial'")} AS rejected
      FROM attempts a CROSS JOIN users u ON u.id = user_id CROSS JOIN problems p ON p.id = problem_id
      WHERE contest_id = ? AND coalesce(username = ?, 1) AND coalesce(expires_at >= ?, 1) AND coalesce(started_at <= ?, 1)
      ORDER BY a.id DESC LIMIT ? OFFSET ?`,
    contest.id,
    filter.username ?? null,
    instant('from'),
    instant('until'),
    limit,
    offset,
  );
}

/** Returns how many were given back. */
export function giveBackAll(judge: Judge, contest: Contest, ids: number[]): number {
  return judge.db.transaction(() => {
    const own = ids.filter((id) =>
      judge.db.exists('SELECT 1 FROM attempts WHERE id = ? AND contest_id = ? AND NOT given_back', id, contest.id),
    );
    for (const id of own) giveBack(judge, id);
    return own.length;
  });
}
