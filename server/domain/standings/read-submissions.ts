import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import type { Contest } from '../contests/contests.ts';
import { contestById, problemsOf } from '../contests/contests.ts';
import type { Timed } from '../contests/window.ts';
import { isRanked, windowOf } from '../contests/window.ts';
import { VALUE_SQL } from './history.ts';
import type { Summary, Viewer } from './mask.ts';
import { maskedSummary, maskFor } from './mask.ts';
import { isOpenEndedIn } from './read-outputs.ts';

export interface Submission extends ContestantProblem, Summary {
  id: number;
  submittedAt: number;
  ranked: boolean;
  /** Why it counts for nothing, if staff have said so. */
  setAside: string | null;
  sourceHash: string | null;
  sourceName: string | null;
  contest: Contest;
  problemSlug: string;
  problemTitle: string;
  /** The contestant's. */
  username: string;
  name: string;
  isOpenEnded: boolean;
  outputs: number;
  /** The first few of its test cases. */
  tests: string;
}

export interface SubmissionFilter extends Partial<ContestantProblem> {
  id?: number;
  /** Those of every contestant that this account is a member of. */
  memberId?: number;
  verdict?: Verdict | 'pending';
}

type Row = Omit<Submission, 'contest' | 'ranked' | 'isOpenEnded'> & Timed & { extraTime: number };

const CONDITIONS: Record<keyof SubmissionFilter, string> = {
  id: 's.id = @id',
  contestId: 's.contest_id = @contestId',
  contestantId: 's.contestant_id = @contestantId',
  memberId: 's.contestant_id IN (SELECT contestant_id FROM members WHERE user_id = @memberId)',
  problemId: 's.problem_id = @problemId',
  verdict: "j.verdict IS nullif(@verdict, 'pending')",
};

function sqlFor(filter: SubmissionFilter): string {
  const given = (Object.keys(CONDITIONS) as (keyof SubmissionFilter)[]).filter((key) => filter[key] !== undefined);
  // One contestant has few submissions. Left to choose, SQLite may walk a whole problem's or verdict's to find them.
  const areFew = given.includes('contestantId') || given.includes('memberId');
  return `SELECT s.id, s.contest_id AS contestId, s.contestant_id AS contestantId, s.problem_id AS problemId,
      s.submitted_at AS submittedAt, s.ranked, s.source_hash AS sourceHash, s.source_name AS sourceName, j.verdict,
      p.slug AS problemSlug, p.title AS problemTitle, c.username, c.name, c.extra_time AS extraTime,
      (SELECT reason FROM set_aside WHERE submission_id = s.id) AS setAside,
      (SELECT count(*) FROM outputs WHERE submission_id = s.id) AS outputs,
      (SELECT count(*) FROM results WHERE judging_id = j.id AND verdict = 'accepted') AS accepted,
      (SELECT coalesce(sum(${VALUE_SQL}) FILTER (WHERE v.kind = 'secret'), sum(${VALUE_SQL})) FROM results r
        CROSS JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = r.test_case_id
        CROSS JOIN test_case_versions v ON v.id = o.version_id
        WHERE r.judging_id = j.id AND r.verdict IN ('accepted', 'partial')) AS value,
      (SELECT group_concat(name, ', ') FROM (SELECT name FROM outputs JOIN test_cases t ON t.id = test_case_id
        WHERE submission_id = s.id LIMIT 4)) AS tests
    FROM submissions s ${areFew ? 'INDEXED BY submissions_by_contestant CROSS' : ''}
    JOIN judgings j ON j.submission_id = s.id AND j.current
    CROSS JOIN problems p ON p.id = s.problem_id
    CROSS JOIN named_contestants c ON c.id = s.contestant_id
    WHERE ${given.map((key) => CONDITIONS[key]).join(' AND ') || '1'}
    ORDER BY ${filter.verdict && !areFew ? 'j.submission_id' : 's.id'} DESC LIMIT @limit OFFSET @offset`;
}

/** Newest first. */
export function listSubmissions(
  app: App,
  viewer: Viewer,
  filter: SubmissionFilter,
  limit: number,
  offset: number,
): Submission[] {
  const submissions = app.db.all<Row>(sqlFor(filter), { limit, offset, ...filter }).map((row) => {
    const contest = contestById(app, row.contestId);
    const ranked = isRanked(windowOf(contest, row), row);
    const isOpenEnded = isOpenEndedIn(
      app,
      problemsOf(app, contest).find(({ id }) => id === row.problemId),
    );
    return { contest, isOpenEnded, ...row, ranked, ...maskedSummary(maskFor(contest, viewer), row.submittedAt, row) };
  });
  // The filter must not find a verdict that is hidden.
  return submissions.filter(({ verdict }) => !filter.verdict || filter.verdict === (verdict ?? 'pending'));
}
