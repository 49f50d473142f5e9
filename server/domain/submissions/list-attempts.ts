import { z } from 'zod';
import type { App } from '../../base/app.ts';
import { blankOr } from '../../base/fields.ts';
import { findUser } from '../accounts/users.ts';
import { readInstant } from '../contests/contest-fields.ts';
import type { Contest } from '../contests/contests.ts';

export interface ListedAttempt {
  id: number;
  username: string;
  name: string;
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
  WHERE (s.contestant_id, s.problem_id, s.attempt_id) = (a.contestant_id, a.problem_id, a.id))`;

/** Whose attempts, and running at some time between which two. Each part is optional. */
export const attemptFilter = z.object({
  username: blankOr(z.string()),
  from: blankOr(z.string()),
  until: blankOr(z.string()),
});

export type AttemptFilter = z.output<typeof attemptFilter>;

function matching(app: App, contest: Contest, filter: AttemptFilter): { where: string; values: object } {
  const instant = (field: 'from' | 'until'): number | null =>
    filter[field] ? readInstant(filter[field], contest.timeZone, field) : null;
  const userId = filter.username ? (findUser(app, filter.username)?.id ?? 0) : null;
  return {
    where: `a.contest_id = @contestId ${userId === null ? '' : 'AND a.contestant_id IN (SELECT contestant_id FROM members WHERE user_id = @userId)'}
      AND coalesce(expires_at >= @from, 1) AND coalesce(a.started_at <= @until, 1)`,
    values: { contestId: contest.id, userId, from: instant('from'), until: instant('until') },
  };
}

/** Newest first. */
export function listAttempts(
  app: App,
  contest: Contest,
  filter: AttemptFilter,
  limit: number,
  offset: number,
): ListedAttempt[] {
  const { where, values } = matching(app, contest, filter);
  return app.db.all<ListedAttempt>(
    `SELECT a.id, username, c.name, slug AS problem, a.started_at AS startedAt, expires_at AS expiresAt, given_back AS givenBack,
        ${resultsOf("'accepted'")} AS accepted, ${resultsOf("'wrong-answer', 'partial'")} AS rejected
      FROM attempts a CROSS JOIN named_contestants c ON c.id = contestant_id CROSS JOIN problems p ON p.id = problem_id
      WHERE ${where} ORDER BY a.id DESC LIMIT @limit OFFSET @offset`,
    { ...values, limit, offset },
  );
}

type Described = Pick<ListedAttempt, 'username' | 'problem' | 'startedAt'>;

export function describeAttempt({ db }: App, id: number): Described {
  const sql = `SELECT username, slug AS problem, a.started_at AS startedAt
    FROM attempts a CROSS JOIN named_contestants c ON c.id = contestant_id CROSS JOIN problems p ON p.id = problem_id WHERE a.id = ?`;
  return db.get<Described>(sql, id) as Described;
}

/** The ids of those that match and have not been given back, oldest first. */
export function attemptsStanding(app: App, contest: Contest, filter: AttemptFilter): number[] {
  const { where, values } = matching(app, contest, filter);
  return app.db.column<number>(`SELECT id FROM attempts a WHERE ${where} AND NOT given_back ORDER BY id`, values);
}
