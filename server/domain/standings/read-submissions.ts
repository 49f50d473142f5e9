import { getOrInsert } from '../../../common/maps.ts';
import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { type Contest, contestById, problemsOf } from '../contests/contests.ts';
import { windowOn } from '../contests/schedule.ts';
import { isRanked, OWN_TIME, type OwnTime, shareAt, type Timed } from '../contests/window.ts';
import { ownRows } from '../own-rows.ts';
import type { Titles } from '../problems/titles.ts';
import { IS_ANSWER_PUBLIC, VALUE_SQL } from './history.ts';
import { maskedSummary, maskOn, type Summary, type Viewer, withholdsFromOwner } from './mask.ts';
import { IS_CHOSEN } from './read-history.ts';
import { isOpenEndedIn } from './read-outputs.ts';

export interface Submission extends ContestantProblem, Summary {
  id: number;
  submittedAt: number;
  ranked: boolean;
  /** Why the submission counts for nothing, if staff have said so. */
  setAside: string | null;
  note: string;
  sourceHash: string | null;
  sourceName: string | null;
  /** Set where it only brings another source file: the submission whose outputs it repeats, and which counts. */
  sourceFor: number | null;
  /** The latest submission that has brought another source file for this one. */
  sourceCorrectedIn: number | null;
  contest: Contest;
  problemSlug: string;
  problemTitle: string;
  problemTitles: Titles;
  /** The contestant's username. */
  username: string;
  name: string;
  /** The username of the member who sent it. */
  sender: string;
  senderName: string;
  /** The share of its points that the submission earns, which is less than 1 if it was late. */
  share: number;
  isOpenEnded: boolean;
  isWithheld: boolean;
  isChosen: boolean;
  /** The submission has an output for a secret test case. */
  hasSecret: 0 | 1;
  outputs: number;
  /** The first few of its test cases. */
  tests: string;
}

export interface SubmissionFilter extends Partial<ContestantProblem> {
  id?: number;
  /** The submissions of every contestant that this account is a member of. */
  memberId?: number;
  /** The submissions of the contests and groups in which this account assists. */
  assistantId?: number;
  /** The submissions that this account may read: its own, and those where it assists. */
  readerId?: number;
  /** This filter matches hidden verdicts too. */
  verdict?: Verdict | 'pending';
}

type Row = Omit<Submission, 'contest' | 'ranked' | 'share' | 'isOpenEnded' | 'isWithheld' | 'isChosen'> &
  Timed &
  OwnTime & { chosen: 0 | 1 };

const assistedBy = (
  user: string,
): string => `EXISTS (SELECT 1 FROM staff WHERE user_id = ${user} AND staff.contest_id = s.contest_id
  AND (group_names = '[]' OR c.group_name IN (SELECT value FROM json_each(group_names))))`;

export const contestIdOfSubmission = ({ db }: App, id: number): number =>
  db.number('SELECT contest_id FROM submissions WHERE id = ?', id);

const CONDITIONS: Record<keyof SubmissionFilter, string> = {
  id: 's.id = @id',
  contestId: 's.contest_id = @contestId',
  contestantId: 's.contestant_id = @contestantId',
  memberId: 's.contestant_id IN (SELECT contestant_id FROM members WHERE user_id = @memberId)',
  assistantId: assistedBy('@assistantId'),
  readerId: `(${assistedBy('@readerId')} OR s.contestant_id IN (SELECT contestant_id FROM members WHERE user_id = @readerId))`,
  problemId: 's.problem_id = @problemId',
  verdict: "j.verdict IS nullif(@verdict, 'pending')",
};

/** Sorts a number at the start or the end of a name by its value, so that 2 comes before 10. */
const BY_NAME = "CAST(name AS INTEGER), lower(rtrim(name, '0123456789')), length(name), name";

function sqlFor(given: (keyof SubmissionFilter)[]): string {
  // A contestant has few submissions. Left to choose, SQLite may walk a whole problem's or verdict's to find them.
  const areFew = given.includes('contestantId') || given.includes('memberId');
  return `SELECT s.id, s.contest_id AS contestId, s.contestant_id AS contestantId, s.problem_id AS problemId,
      s.submitted_at AS submittedAt, s.ranked, s.note, s.source_hash AS sourceHash, s.source_name AS sourceName, j.verdict,
      j.drawing AS "isDrawing [boolean]",
      s.source_for AS sourceFor, (SELECT max(id) FROM submissions WHERE source_for = s.id) AS sourceCorrectedIn,
      p.slug AS problemSlug, p.title AS problemTitle, p.titles AS "problemTitles [json]",
      c.username, c.name, u.username AS sender, u.name AS senderName, ${OWN_TIME}, ${IS_CHOSEN} AS chosen,
      EXISTS (SELECT 1 FROM outputs o CROSS JOIN test_case_versions v ON v.id = o.version_id
        WHERE o.submission_id = s.id AND NOT ${IS_ANSWER_PUBLIC}) AS hasSecret,
      (SELECT reason FROM set_aside WHERE submission_id = s.id) AS setAside,
      (SELECT count(*) FROM outputs WHERE submission_id = s.id) AS outputs,
      (SELECT count(*) FROM results WHERE judging_id = j.id AND verdict = 'accepted') AS accepted,
      (SELECT coalesce(sum(${VALUE_SQL}) FILTER (WHERE v.kind = 'secret'), sum(${VALUE_SQL})) FROM results r
        CROSS JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = r.test_case_id
        CROSS JOIN test_case_versions v ON v.id = o.version_id
        WHERE r.judging_id = j.id AND r.verdict IN ('accepted', 'partial')) AS value,
      (SELECT sum(final_value) FROM results r CROSS JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = r.test_case_id
        CROSS JOIN test_case_versions v ON v.id = o.version_id
        WHERE r.judging_id = j.id AND final_value NOT NULL AND v.kind = 'secret') AS finalValue,
      (SELECT group_concat(name, ', ') FROM (SELECT name FROM outputs JOIN test_cases t ON t.id = test_case_id
        WHERE submission_id = s.id ORDER BY ${BY_NAME} LIMIT 4)) AS tests
    FROM submissions s ${areFew ? 'INDEXED BY submissions_by_contestant CROSS' : ''}
    JOIN judgings j ON j.submission_id = s.id AND j.current
    CROSS JOIN problems p ON p.id = s.problem_id
    CROSS JOIN named_contestants c ON c.id = s.contestant_id
    CROSS JOIN users u ON u.id = s.sender_id
    WHERE ${given.map((key) => CONDITIONS[key]).join(' AND ') || '1'}
    ORDER BY ${given.includes('verdict') && !areFew ? 'j.submission_id' : 's.id'} DESC LIMIT @limit OFFSET @offset`;
}

const queries = new Map<string, string>();

function readRows(app: App, filter: SubmissionFilter, limit: number, offset: number): readonly Row[] {
  const given = (Object.keys(CONDITIONS) as (keyof SubmissionFilter)[]).filter((key) => filter[key] !== undefined);
  const shape = given.join();
  const { contestantId = 0, problemId } = filter;
  const sql = getOrInsert(queries, shape, () => sqlFor(given));
  return shape === 'contestantId,problemId'
    ? ownRows<Row>(app, sql, { contestantId, problemId, limit, offset })
    : app.db.all<Row>(sql, { limit, offset, ...filter });
}

/** Newest first. */
export function listSubmissions(
  app: App,
  viewerIn: (contest: Contest) => Viewer,
  filter: SubmissionFilter,
  limit: number,
  offset: number,
): Submission[] {
  return readRows(app, filter, limit, offset).map((row) => {
    const contest = contestById(app, row.contestId);
    const window = windowOn(app, contest, row);
    const ranked = isRanked(window, row);
    const share = ranked ? shareAt(contest, window, row.submittedAt) : 1;
    const isOpenEnded = isOpenEndedIn(
      app,
      problemsOf(app, contest).find(({ id }) => id === row.problemId),
    );
    const summary = maskedSummary(
      maskOn(app, contest, viewerIn(contest), row.problemId),
      row.submittedAt,
      row,
      row.hasSecret === 1,
    );
    const isChosen = contest.counts === 'chosen' && row.chosen === 1;
    return Object.assign({ contest, share, isOpenEnded, isChosen }, row, { ranked }, summary);
  });
}

/** Whether a submission's contestant may learn that it was judged. Even a withheld verdict's time could reveal it. */
export function isJudgedOpenly(app: App, submissionId: number): boolean {
  const sql = `SELECT contest_id AS contestId, problem_id AS problemId, EXISTS (SELECT 1 FROM outputs o
      CROSS JOIN test_case_versions v ON v.id = o.version_id WHERE o.submission_id = s.id AND ${IS_ANSWER_PUBLIC}) AS hasSample
    FROM submissions s WHERE id = ?`;
  const found = app.db.get<{ contestId: number; problemId: number; hasSample: 0 | 1 }>(sql, submissionId);
  if (!found) return false;
  return found.hasSample === 1 || !withholdsFromOwner(app, contestById(app, found.contestId), found.problemId);
}
