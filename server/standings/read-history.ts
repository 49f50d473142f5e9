import type { Contest } from '../contests/contests.ts';
import type { Judge } from '../judge.ts';
import { hiddenFrom, masked, type Sight } from './freeze.ts';
import type { Sent, SentOutput } from './history.ts';

type Row = Omit<SentOutput, 'repeated'> & {
  id: number;
  problemId: number;
  revisionId: number;
  submittedAt: number;
  repeated: 0 | 1;
};

const historySql = (judging: string): string => `SELECT s.id, s.problem_id AS problemId, s.revision_id AS revisionId,
    s.submitted_at AS submittedAt, o.test_case_id AS testCaseId, o.version_id AS versionId, o.repeated, r.verdict,
    coalesce(r.score, 0) AS score
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN judgings j ON j.submission_id = s.id AND ${judging}
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id AND v.kind = 'secret'
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE s.contest_id = ? AND s.user_id = ? AND s.ranked`;

const CURRENT = historySql('j.current');
const IN_REJUDGE = historySql('j.rejudge_id = ?');

/** One contestant's ranked submissions, by problem. Every ranking, stream and export reads results through here. */
export function readHistory({ db }: Judge, contest: Contest, userId: number, sight: Sight): Map<number, Sent[]> {
  return toHistory(db.all<Row>(CURRENT, contest.id, userId), contest, sight);
}

/** The same, with the results that a rejudge would give. It is for admins alone. */
export function readRejudgedHistory(
  { db }: Judge,
  contest: Contest,
  userId: number,
  rejudgeId: number,
): Map<number, Sent[]> {
  return toHistory(db.all<Row>(IN_REJUDGE, rejudgeId, contest.id, userId), contest, 'full');
}

function toHistory(rows: Row[], contest: Contest, sight: Sight): Map<number, Sent[]> {
  const submissions = new Map<number, Sent & { problemId: number }>();
  for (const { id, problemId, revisionId, submittedAt, ...output } of rows) {
    const sent = submissions.get(id) ?? { id, problemId, revisionId, at: submittedAt - contest.startAt, outputs: [] };
    sent.outputs.push({ ...output, repeated: output.repeated === 1 });
    submissions.set(id, sent);
  }
  const byProblem = new Map<number, Sent[]>();
  for (const sent of submissions.values()) {
    const list = byProblem.get(sent.problemId) ?? [];
    list.push(masked(sent, hiddenFrom(contest, sight)));
    byProblem.set(sent.problemId, list);
  }
  return byProblem;
}
