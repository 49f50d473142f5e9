import type { Verdict } from '../../../common/verdict.ts';
import type { App, ContestantProblem } from '../../base/app.ts';
import { rankedSql } from '../contests/schedule.ts';

export interface Submission extends ContestantProblem {
  id: number;
  submittedAt: number;
  ranked: 0 | 1;
  sourceHash: string | null;
  sourceName: string | null;
  /** The worst of its outputs'; null while it is pending. */
  verdict: Verdict | null;
  contestSlug: string;
  timeZone: string;
  problemSlug: string;
  problemTitle: string;
  username: string;
  name: string;
  outputs: number;
  accepted: number;
  /** The first few of its test cases. */
  tests: string;
}

export interface SubmissionFilter extends Partial<ContestantProblem> {
  id?: number;
  verdict?: Verdict | 'pending';
}

const CONDITIONS: Record<keyof SubmissionFilter, string> = {
  id: 's.id = @id',
  contestId: 's.contest_id = @contestId',
  userId: 's.user_id = @userId',
  problemId: 's.problem_id = @problemId',
  verdict: "j.verdict IS nullif(@verdict, 'pending')",
};

/** One contestant has few submissions. Left to choose, SQLite may walk a whole problem's or verdict's to find them. */
function joinFor({ contestId, userId }: SubmissionFilter): string {
  if (userId === undefined) return 'JOIN';
  return `INDEXED BY ${contestId === undefined ? 'submissions_by_user' : 'submissions_by_contestant'} CROSS JOIN`;
}

/** Newest first. */
export function listSubmissions({ db }: App, filter: SubmissionFilter, limit: number, offset: number): Submission[] {
  const given = (Object.keys(CONDITIONS) as (keyof SubmissionFilter)[]).filter((key) => filter[key] !== undefined);
  const sql = `SELECT s.id, s.contest_id AS contestId, s.user_id AS userId, s.problem_id AS problemId,
      s.submitted_at AS submittedAt, ${rankedSql()} AS ranked, s.source_hash AS sourceHash, s.source_name AS sourceName,
      j.verdict, c.slug AS contestSlug, c.time_zone AS timeZone,
      p.slug AS problemSlug, p.title AS problemTitle, u.username, u.name,
      (SELECT count(*) FROM outputs WHERE submission_id = s.id) AS outputs,
      (SELECT count(*) FROM results WHERE judging_id = j.id AND verdict = 'accepted') AS accepted,
      (SELECT group_concat(name, ', ') FROM (SELECT name FROM outputs JOIN test_cases t ON t.id = test_case_id
        WHERE submission_id = s.id LIMIT 4)) AS tests
    FROM submissions s
    ${joinFor(filter)} judgings j ON j.submission_id = s.id AND j.current
    CROSS JOIN contests c ON c.id = s.contest_id
    CROSS JOIN problems p ON p.id = s.problem_id
    CROSS JOIN users u ON u.id = s.user_id
    WHERE ${given.map((key) => CONDITIONS[key]).join(' AND ') || '1'}
    ORDER BY ${filter.verdict && !filter.userId ? 'j.submission_id' : 's.id'} DESC LIMIT @limit OFFSET @offset`;
  return db.all<Submission>(sql, { ...filter, limit, offset });
}
