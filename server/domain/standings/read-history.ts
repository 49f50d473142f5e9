import type { App } from '../../base/app.ts';
import type { Contest } from '../contests/contests.ts';
import { deadlineSql, rankedSql } from '../contests/schedule.ts';
import { type Audience, hiddenFrom, masked } from './freeze.ts';
import type { Sent, SentOutput } from './history.ts';

interface Entry {
  id: number;
  problemId: number;
  revisionId: number;
  time: number;
  attemptId: number | null;
  givenBack: 0 | 1 | null;
}

type OutputRow = Entry & Omit<SentOutput, 'repeated'> & { repeated: 0 | 1 };

const historySql = (judging: string): string => `SELECT s.id, s.problem_id AS problemId, s.revision_id AS revisionId,
    s.submitted_at AS time, s.attempt_id AS attemptId, a.given_back AS givenBack, o.test_case_id AS testCaseId,
    o.version_id AS versionId, o.repeated, r.text_digest AS textDigest, r.verdict, coalesce(r.score, 0) AS score
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN judgings j ON j.submission_id = s.id AND ${judging}
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id AND v.kind = 'secret'
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  LEFT JOIN attempts a ON a.id = s.attempt_id
  WHERE s.contest_id = @contestId AND s.user_id = @userId AND ${rankedSql('@contestId', '@userId')}`;

const CURRENT = historySql('j.current');
const CURRENT_ON_PROBLEM = `${CURRENT} AND s.problem_id = @problemId`;
const IN_REJUDGE = historySql('j.rejudge_id = @rejudgeId');

// A negative id keeps it apart from submissions. Its last millisecond keeps it within the contest.
const EXPIRIES = `SELECT -id AS id, problem_id AS problemId, 0 AS revisionId, expires_at - 1 AS time, id AS attemptId,
    given_back AS givenBack
  FROM attempts WHERE contest_id = @contestId AND user_id = @userId AND expired AND started_at >= @startAt
    AND expires_at <= ${deadlineSql('@contestId', '@userId')}`;

/** One contestant's ranked submissions, by problem. Every ranking, stream and export reads results through here. */
export function readHistory(app: App, contest: Contest, userId: number, audience: Audience): Map<number, Sent[]> {
  const rows = app.db.all<OutputRow>(CURRENT, { contestId: contest.id, userId });
  return toHistory(app, contest, userId, rows, audience);
}

/** The same for one problem, with nothing hidden. */
export function readProblemHistory(app: App, contest: Contest, userId: number, problemId: number): Sent[] | undefined {
  const rows = app.db.all<OutputRow>(CURRENT_ON_PROBLEM, { contestId: contest.id, userId, problemId });
  return toHistory(app, contest, userId, rows, 'full').get(problemId);
}

/** The whole history, with the results that a rejudge would give. It is for admins alone. */
export function readRejudgedHistory(
  app: App,
  contest: Contest,
  userId: number,
  rejudgeId: number,
): Map<number, Sent[]> {
  const rows = app.db.all<OutputRow>(IN_REJUDGE, { rejudgeId, contestId: contest.id, userId });
  return toHistory(app, contest, userId, rows, 'full');
}

function toHistory(
  { db }: App,
  contest: Contest,
  userId: number,
  rows: OutputRow[],
  audience: Audience,
): Map<number, Sent[]> {
  const entries = new Map<number, Sent & { problemId: number }>();
  const entryFor = ({ id, problemId, revisionId, time, attemptId, givenBack }: Entry): Sent => {
    const attempt = attemptId === null ? null : { id: attemptId, givenBack: givenBack === 1 };
    const entry = entries.get(id) ?? { id, problemId, revisionId, at: time - contest.startAt, attempt, outputs: [] };
    entries.set(id, entry);
    return entry;
  };
  for (const row of rows) {
    const { testCaseId, versionId, verdict, score, textDigest } = row;
    entryFor(row).outputs.push({ testCaseId, versionId, verdict, score, textDigest, repeated: row.repeated === 1 });
  }
  const expiries = db.all<Entry>(EXPIRIES, { contestId: contest.id, userId, startAt: contest.startAt });
  for (const expiry of expiries) entryFor(expiry);

  const byProblem = new Map<number, Sent[]>();
  for (const entry of entries.values()) {
    for (const sent of masked(entry, hiddenFrom(contest, audience))) {
      const list = byProblem.get(entry.problemId) ?? [];
      list.push(sent);
      byProblem.set(entry.problemId, list);
    }
  }
  return byProblem;
}
