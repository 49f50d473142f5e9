import { VERDICTS, type Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { verdictsOf } from '../contests/contests.ts';
import { isScored } from '../contests/revision-played.ts';
import { idRanges } from '../judging/id-ranges.ts';
import type { Rejudge } from '../judging/rejudges.ts';
import type { Revision } from '../problems/revisions.ts';
import type { AffectedContest } from './affected-contests.ts';

export interface ChangedResult {
  submissionId: number;
  attemptId: number | null;
  test: string;
  before: Verdict;
  after: Verdict;
  valueBefore: number | null;
  valueAfter: number | null;
  finalBefore: number | null;
  finalAfter: number | null;
  scoreBefore: number;
  scoreAfter: number;
  adminMessage: string;
  /** More than the result's final value has changed. */
  isPublic: 0 | 1;
}

const RESULT_PAIRS = `CROSS JOIN judgings fresh ON fresh.rejudge_id = @rejudgeId AND fresh.submission_id = s.id
  CROSS JOIN results new ON new.judging_id = fresh.id
  CROSS JOIN judgings standing ON standing.submission_id = s.id AND standing.current
  LEFT JOIN results old ON old.judging_id = standing.id AND old.test_case_id = new.test_case_id`;

const DIFFERS = '(old.verdict <> new.verdict OR round(old.score) <> round(new.score) OR old.value <> new.value)';

const CHANGED = `SELECT ${DIFFERS} IS 1 AS isPublic, s.id AS submissionId, s.attempt_id AS attemptId, t.name AS test, old.verdict AS before,
    new.verdict AS after, old.score AS scoreBefore, new.score AS scoreAfter, new.admin_message AS adminMessage,
    old.value AS valueBefore, new.value AS valueAfter, old.final_value AS finalBefore, new.final_value AS finalAfter,
    t.id AS testCaseId, v.kind, o.input_hash AS inputHash
  FROM submissions s INDEXED BY submissions_by_contestant ${RESULT_PAIRS}
  CROSS JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = new.test_case_id
  CROSS JOIN test_case_versions v ON v.id = o.version_id
  CROSS JOIN test_cases t ON t.id = o.test_case_id
  WHERE s.contestant_id = @contestantId AND s.problem_id = @problemId
    AND (${DIFFERS} OR (old.verdict IS NOT NULL AND old.final_value IS NOT new.final_value))
  ORDER BY s.id`;

/** A contestant's results that applying would change. A score counts only if it earns points in `scoredBy`. */
export function changedResults(
  { db }: App,
  rejudge: Rejudge,
  contestantId: number,
  scoredBy: Revision | null,
): ChangedResult[] {
  const values = { rejudgeId: rejudge.id, problemId: rejudge.problemId, contestantId };
  return db
    .all<ChangedResult & Parameters<typeof isScored>[1]>(CHANGED, values)
    .filter((change) => change.before !== change.after || (scoredBy && isScored(scoredBy, change)));
}

export interface Transition {
  /** Null for outputs that are still pending, as while judging is on hold. */
  before: Verdict | null;
  after: Verdict;
  outputs: number;
}

/** How many outputs of these contests go from which verdict to which. */
export async function transitions(app: App, { id, problemId }: Rejudge, contestIds: number[]): Promise<Transition[]> {
  const sql = `SELECT old.verdict AS before, new.verdict AS after, count(*) AS outputs
    FROM submissions s INDEXED BY submissions_by_problem ${RESULT_PAIRS}
    WHERE s.problem_id = @problemId AND s.id BETWEEN @first AND @last
      AND s.contest_id IN (SELECT value FROM json_each(@contests)) GROUP BY 1, 2`;
  const sums: Transition[] = [];
  const contests = JSON.stringify(contestIds);
  await inSlices(idRanges(app, problemId), ([first, last]) => {
    for (const part of app.db.all<Transition>(sql, { rejudgeId: id, problemId, first, last, contests })) {
      const sum = sums.find(({ before, after }) => before === part.before && after === part.after);
      if (sum) sum.outputs += part.outputs;
      else sums.push(part);
    }
  });
  return sums;
}

/** Attempts in which a verdict gets worse, or a rejection comes or goes, if the contestant could act on the old one. */
export function attemptsToGiveBack(
  { contest, after: problem }: Pick<AffectedContest, 'contest' | 'after'>,
  changes: ChangedResult[],
): Set<number> {
  if (verdictsOf(contest, problem) === 'after-end') return new Set();
  const isUnfair = ({ before, after }: ChangedResult): boolean =>
    VERDICTS.indexOf(after) > VERDICTS.indexOf(before) ||
    (before !== after && [before, after].some((verdict) => verdict === 'wrong-answer' || verdict === 'partial'));
  return new Set(changes.filter(isUnfair).flatMap(({ attemptId }) => attemptId ?? []));
}
