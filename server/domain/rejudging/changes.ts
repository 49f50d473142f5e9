import { VERDICTS, type Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { idRanges } from '../judging/id-ranges.ts';
import type { Rejudge } from '../judging/rejudges.ts';

export interface ChangedResult {
  submissionId: number;
  attemptId: number | null;
  contestId: number;
  contest: string;
  contestantId: number;
  username: string;
  test: string;
  before: Verdict;
  after: Verdict;
  scoreBefore: number;
  scoreAfter: number;
  adminMessage: string;
}

const RESULT_PAIRS = `judgings fresh
  CROSS JOIN results new ON new.judging_id = fresh.id
  CROSS JOIN judgings standing ON standing.submission_id = fresh.submission_id AND standing.current
  LEFT JOIN results old ON old.judging_id = standing.id AND old.test_case_id = new.test_case_id`;

/** The results that applying would change. A `limit` of -1 gives them all. */
export function changedResults({ db }: App, { id }: Rejudge, limit: number, offset: number): ChangedResult[] {
  const sql = `SELECT s.id AS submissionId, s.attempt_id AS attemptId, s.contest_id AS contestId,
      c.slug AS contest, s.contestant_id AS contestantId, u.username,
      t.name AS test, old.verdict AS before, new.verdict AS after, old.score AS scoreBefore, new.score AS scoreAfter,
      new.admin_message AS adminMessage
    FROM ${RESULT_PAIRS}
    CROSS JOIN submissions s ON s.id = fresh.submission_id
    CROSS JOIN contests c ON c.id = s.contest_id
    CROSS JOIN named_contestants u ON u.id = s.contestant_id
    CROSS JOIN test_cases t ON t.id = new.test_case_id
    WHERE fresh.rejudge_id = ? AND (old.verdict <> new.verdict OR round(old.score) <> round(new.score))
    ORDER BY fresh.submission_id LIMIT ? OFFSET ?`;
  return db.all<ChangedResult>(sql, id, limit, offset);
}

export interface Transition {
  /** Null for outputs that are still pending, as under a hold. */
  before: Verdict | null;
  after: Verdict;
  outputs: number;
  changed: number;
}

export async function transitions(app: App, { id, problemId }: Rejudge): Promise<Transition[]> {
  const sql = `SELECT old.verdict AS before, new.verdict AS after, count(*) AS outputs,
      total(old.verdict <> new.verdict OR round(old.score) <> round(new.score)) AS changed
    FROM ${RESULT_PAIRS} WHERE fresh.rejudge_id = ? AND fresh.submission_id BETWEEN ? AND ? GROUP BY 1, 2`;
  const sums: Transition[] = [];
  await inSlices(idRanges(app, problemId), ([first, last]) => {
    for (const part of app.db.all<Transition>(sql, id, first, last)) {
      const sum = sums.find(({ before, after }) => before === part.before && after === part.after);
      if (sum) Object.assign(sum, { outputs: sum.outputs + part.outputs, changed: sum.changed + part.changed });
      else sums.push(part);
    }
  });
  return sums;
}

/** Attempts in which a verdict gets worse, or a rejection comes or goes, since the contestant acted on the old one. */
export function attemptsToGiveBack(changes: ChangedResult[]): Set<number> {
  const isUnfair = ({ before, after }: ChangedResult): boolean =>
    VERDICTS.indexOf(after) > VERDICTS.indexOf(before) ||
    (before !== after && [before, after].some((verdict) => verdict === 'wrong-answer' || verdict === 'partial'));
  return new Set(changes.filter(isUnfair).flatMap(({ attemptId }) => attemptId ?? []));
}
