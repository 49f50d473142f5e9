import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { problemsOf } from '../contests/contests.ts';
import { isScored } from '../contests/revision-played.ts';
import { ownRows } from '../own-rows.ts';
import type { TestKind } from '../problems/model.ts';
import { isOpenEndedProblem, revisionById } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import type { Feedback } from './feedback.ts';
import type { Result } from './history.ts';
import { IS_ANSWER_PUBLIC, RESULT_SQL } from './history.ts';
import type { Mask, Viewer } from './mask.ts';
import { maskedResult, maskOn } from './mask.ts';
import { STILL_COUNTS } from './read-history.ts';

/** An output with its current result, as much of it as its viewer may see. */
export interface ShownOutput extends Result, Feedback {
  submissionId: number;
  submittedAt: number;
  /** It was in time when it was sent. */
  isRanked: 0 | 1;
  attemptId: number | null;
  testCaseId: number;
  versionId: number;
  name: string;
  kind: TestKind;
  fileName: string;
  size: number;
  inputHash: string;
  outputHash: string;
  repeated: boolean;
  /** What its input is saved as. */
  inputName: string;
  isOpenEnded: boolean;
  isWithheld: boolean;
}

type Row = Omit<ShownOutput, 'place' | 'rows' | 'isWithheld' | 'repeated' | 'picture' | 'isOpenEnded' | 'message'> & {
  message: string;
  pictureHash: string | null;
  pictureName: string;
  problemId: number;
  difference: string | null;
  repeated: 0 | 1;
  isAnswerPublic: 0 | 1;
};

const outputsSql = (condition: string): string => `SELECT s.id AS submissionId, s.submitted_at AS submittedAt,
    s.ranked AS isRanked, s.attempt_id AS attemptId, o.test_case_id AS testCaseId, o.version_id AS versionId, t.name, v.kind,
    o.file_name AS fileName, o.output_size AS size, o.input_hash AS inputHash, o.output_hash AS outputHash, o.repeated,
    ${RESULT_SQL}, s.problem_id AS problemId,
    r.picture_hash AS pictureHash, r.picture_name AS pictureName,
    coalesce(v.settings ->> 'inputName', t.name || '.in') AS inputName,
    coalesce(r.phrases, '[]') AS message, coalesce(r.admin_message, '') AS adminMessage, r.difference,
    ${IS_ANSWER_PUBLIC} AS isAnswerPublic
  FROM submissions s
  JOIN judgings j ON j.submission_id = s.id AND j.current
  JOIN outputs o ON o.submission_id = s.id
  JOIN test_cases t ON t.id = o.test_case_id
  JOIN test_case_versions v ON v.id = o.version_id
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE ${condition} ORDER BY s.id`;

const OF_SUBMISSION = outputsSql('s.id = ?');
const ON_PROBLEM = outputsSql(`s.contestant_id = @contestantId AND s.problem_id = @problemId AND ${STILL_COUNTS}`);
const ON_TESTS = outputsSql(
  `s.contestant_id = ? AND s.problem_id = ? AND ${STILL_COUNTS} AND +o.test_case_id IN (SELECT value FROM json_each(?))`,
);

const TEXTS_SENT_BEFORE = `SELECT r.test_case_id || r.text_digest FROM submissions this
  CROSS JOIN submissions s INDEXED BY submissions_by_contestant USING (contestant_id, problem_id, ranked)
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN results r ON r.judging_id = j.id AND r.text_digest IS NOT NULL
  WHERE this.id = ? AND s.id < this.id AND s.attempt_id IS this.attempt_id AND ${STILL_COUNTS}`;

export const isOpenEndedIn = (app: App, played: ContestProblem | undefined): boolean =>
  played !== undefined && isOpenEndedProblem(revisionById(app, played.revisionId));

function shown(app: App, contest: Contest, mask: Mask, row: Row): ShownOutput {
  const played = problemsOf(app, contest).find(({ id }) => id === row.problemId);
  const earnsPoints = played ? isScored(revisionById(app, played.testSetId), row) : row.kind === 'secret';
  const { value, finalValue, finalScore, inputName } = row;
  const score = row.score * Number(earnsPoints);
  const picture = row.pictureHash ? { hash: row.pictureHash, name: row.pictureName } : null;
  const { submissionId, attemptId, testCaseId, versionId, name, kind, fileName, size, inputHash, outputHash } = row;
  const { verdict, textDigest, adminMessage } = row;
  const message = JSON.parse(row.message);
  const difference = row.difference ? JSON.parse(row.difference) : null;
  const found = {
    verdict,
    value,
    finalValue,
    finalScore,
    score,
    textDigest,
    message,
    adminMessage,
    difference,
    picture,
  };
  return {
    repeated: row.repeated === 1,
    inputName,
    submittedAt: row.submittedAt,
    isRanked: row.isRanked,
    isOpenEnded: isOpenEndedIn(app, played),
    ...{ submissionId, attemptId, testCaseId, versionId, name, kind, fileName, size, inputHash, outputHash },
    ...maskedResult(mask, row.submittedAt, found, row.isAnswerPublic === 1),
  };
}

export const outputsOfSubmission = (app: App, contest: Contest, viewer: Viewer, id: number): ShownOutput[] =>
  app.db
    .all<Row>(OF_SUBMISSION, id)
    .map((row) => shown(app, contest, maskOn(app, contest, viewer, row.problemId), row))
    .sort(inListOrder);

/** Makes `repeated` also cover a text that had been sent before, saved another way. It reads all earlier submissions. */
export function withRepeatedTexts({ db }: App, id: number, outputs: ShownOutput[]): ShownOutput[] {
  if (!outputs.some(({ textDigest }) => textDigest)) return outputs;
  const before = new Set(db.column<string>(TEXTS_SENT_BEFORE, id));
  return outputs.map((one) => (before.has(`${one.testCaseId}${one.textDigest}`) ? { ...one, repeated: true } : one));
}

/** A contestant's outputs for one problem, by test case, oldest first. */
export function outputsOnProblem(
  app: App,
  contest: Contest,
  viewer: Viewer,
  { contestantId, problemId }: ContestantProblem,
  testCaseIds?: number[],
): Map<number, ShownOutput[]> {
  const mask = maskOn(app, contest, viewer, problemId);
  const byTestCase = new Map<number, ShownOutput[]>();
  const rows = testCaseIds
    ? app.db.all<Row>(ON_TESTS, contestantId, problemId, JSON.stringify(testCaseIds))
    : ownRows<Row>(app, ON_PROBLEM, { contestantId, problemId });
  for (const row of rows) {
    const outputs = byTestCase.get(row.testCaseId) ?? [];
    byTestCase.set(row.testCaseId, outputs);
    outputs.push(shown(app, contest, mask, row));
  }
  return byTestCase;
}
