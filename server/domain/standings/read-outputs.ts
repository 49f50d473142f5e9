import { groupedBy } from '../../../common/grouped-by.ts';
import type { App } from '../../base/app.ts';
import type { ContestantProblem } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf } from '../contests/contests.ts';
import { isScored } from '../contests/revision-played.ts';
import { ownRows } from '../own-rows.ts';
import type { TestKind } from '../problems/model.ts';
import { isOpenEndedProblem, revisionById } from '../problems/revisions.ts';
import { inListOrder } from '../problems/test-names.ts';
import type { Feedback } from './feedback.ts';
import { IS_ANSWER_PUBLIC, RESULT_SQL, type Result } from './history.ts';
import { type Exposure, type Mask, maskedFeedback, maskedResult, maskOn, type Viewer, withholds } from './mask.ts';
import { STILL_COUNTS } from './read-history.ts';

/** An output with its current result, as much of it as its viewer may see. */
export interface ListedOutput extends Result {
  submissionId: number;
  submittedAt: number;
  /** The output was in time when it was sent. */
  isRanked: 0 | 1;
  attemptId: number | null;
  testCaseId: number;
  versionId: number;
  kind: TestKind;
  inputHash: string;
  outputHash: string;
  repeated: boolean;
  isOpenEnded: boolean;
  isWithheld: boolean;
}

/** An output with its feedback and names, which cost too much to read for a whole history. */
export interface ShownOutput extends ListedOutput, Feedback {
  name: string;
  fileName: string;
  size: number;
  /** What its input is saved as. */
  inputName: string;
}

interface Row extends Omit<ListedOutput, 'isWithheld' | 'repeated' | 'isOpenEnded'>, Exposure {
  repeated: 0 | 1;
}

interface FullRow extends Row, Pick<ShownOutput, 'name' | 'fileName' | 'size' | 'inputName' | 'adminMessage'> {
  problemId: number;
  message: string;
  difference: string | null;
  pictureHash: string | null;
  pictureName: string;
}

const COLUMNS = `s.id AS submissionId, s.submitted_at AS submittedAt, s.ranked AS isRanked, s.attempt_id AS attemptId,
  o.test_case_id AS testCaseId, o.version_id AS versionId, v.kind, o.input_hash AS inputHash, o.output_hash AS outputHash,
  o.repeated, ${RESULT_SQL}, ${IS_ANSWER_PUBLIC} AS isAnswerPublic`;

const TABLES = `submissions s
  JOIN judgings j ON j.submission_id = s.id AND j.current
  JOIN outputs o ON o.submission_id = s.id
  JOIN test_case_versions v ON v.id = o.version_id
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id`;

const listedSql = (condition: string): string => `SELECT ${COLUMNS} FROM ${TABLES}
  WHERE s.contestant_id = @contestantId AND s.problem_id = @problemId AND ${STILL_COUNTS} ${condition} ORDER BY s.id`;

const fullSql = (condition: string): string => `SELECT ${COLUMNS}, s.problem_id AS problemId, t.name,
    o.file_name AS fileName, o.output_size AS size, coalesce(v.settings ->> 'inputName', t.name || '.in') AS inputName,
    coalesce(r.phrases, '[]') AS message, coalesce(r.admin_message, '') AS adminMessage, r.difference,
    r.picture_hash AS pictureHash, r.picture_name AS pictureName
  FROM ${TABLES} JOIN test_cases t ON t.id = o.test_case_id WHERE ${condition}`;

const ON_PROBLEM = listedSql('');
const ON_TESTS = listedSql('AND +o.test_case_id IN (SELECT value FROM json_each(@testCaseIds))');
const OF_SUBMISSION = fullSql('s.id = ?');
const ONE_OUTPUT = fullSql('s.id = ? AND o.test_case_id = ?');

const TEXTS_SENT_BEFORE = `SELECT r.test_case_id || r.text_digest FROM submissions this
  CROSS JOIN submissions s INDEXED BY submissions_by_contestant USING (contestant_id, problem_id, ranked)
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN results r ON r.judging_id = j.id AND r.text_digest IS NOT NULL
  WHERE this.id = ? AND s.id < this.id AND s.attempt_id IS this.attempt_id AND ${STILL_COUNTS}`;

export const isOpenEndedIn = (app: App, played: ContestProblem | undefined): boolean =>
  played !== undefined && isOpenEndedProblem(revisionById(app, played.revisionId));

/** Returns a function that masks one problem's rows. What the rows share is looked up once. */
function listerFor(app: App, contest: Contest, mask: Mask, problemId: number): (row: Row) => ListedOutput {
  const played = problemsOf(app, contest).find(({ id }) => id === problemId);
  const revision = played && revisionById(app, played.testSetId);
  const isOpenEnded = isOpenEndedIn(app, played);
  return (row) => {
    const { verdict, value, score, finalValue, finalScore, textDigest } = maskedResult(mask, row);
    const earnsPoints = revision ? isScored(revision, row) : row.kind === 'secret';
    const { submissionId, submittedAt, isRanked, attemptId, testCaseId, versionId, kind, inputHash, outputHash } = row;
    return {
      submissionId,
      submittedAt,
      isRanked,
      attemptId,
      testCaseId,
      versionId,
      kind,
      inputHash,
      outputHash,
      verdict,
      value,
      score: earnsPoints ? score : 0,
      finalValue,
      finalScore,
      textDigest,
      repeated: row.repeated === 1,
      isOpenEnded,
      isWithheld: withholds(mask, row),
    };
  };
}

/** The rows are all of one problem. */
function shown(app: App, contest: Contest, viewer: Viewer, rows: FullRow[]): ShownOutput[] {
  if (!rows[0]) return [];
  const mask = maskOn(app, contest, viewer, rows[0].problemId);
  const listed = listerFor(app, contest, mask, rows[0].problemId);
  return rows.map((row) => {
    const { name, fileName, size, inputName, adminMessage } = row;
    const feedback = maskedFeedback(mask, row, {
      adminMessage,
      message: JSON.parse(row.message),
      difference: row.difference ? JSON.parse(row.difference) : null,
      picture: row.pictureHash ? { hash: row.pictureHash, name: row.pictureName } : null,
    });
    return Object.assign(listed(row), feedback, { name, fileName, size, inputName });
  });
}

export const outputsOfSubmission = (app: App, contest: Contest, viewer: Viewer, id: number): ShownOutput[] =>
  shown(app, contest, viewer, app.db.all<FullRow>(OF_SUBMISSION, id)).sort(inListOrder);

/** Reads listed outputs again in full. They must be of one problem, and any that has been deleted since is left out. */
export function withFeedback(app: App, contest: Contest, viewer: Viewer, outputs: ListedOutput[]): ShownOutput[] {
  const rows = outputs.flatMap(({ submissionId, testCaseId }) =>
    app.db.all<FullRow>(ONE_OUTPUT, submissionId, testCaseId),
  );
  return shown(app, contest, viewer, rows);
}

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
): Map<number, ListedOutput[]> {
  const listed = listerFor(app, contest, maskOn(app, contest, viewer, problemId), problemId);
  const rows = testCaseIds
    ? app.db.all<Row>(ON_TESTS, { contestantId, problemId, testCaseIds: JSON.stringify(testCaseIds) })
    : ownRows<Row>(app, ON_PROBLEM, { contestantId, problemId });
  return groupedBy(rows.map(listed), ({ testCaseId }) => testCaseId);
}
