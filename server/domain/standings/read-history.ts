import { appendTo } from '../../../common/maps.ts';
import type { App } from '../../base/app.ts';
import type { Contestant } from '../contests/contestants.ts';
import { type Contest, type ContestProblem, problemsOf, verdictsOf } from '../contests/contests.ts';
import { isScored } from '../contests/revision-played.ts';
import { isRanked, shareAt, type Timed, type Window, windowOf } from '../contests/window.ts';
import { ownRows } from '../own-rows.ts';
import { revisionById } from '../problems/revisions.ts';
import { type OutputRecord, RESULT_SQL, type SubmissionRecord } from './history.ts';
import { maskedHistory, maskFor, type Viewer } from './mask.ts';

interface Entry extends Timed {
  id: number;
  problemId: number;
  revisionId: number;
  attemptId: number | null;
  givenBack: 0 | 1 | null;
  chosen: 0 | 1;
}

interface OutputRow extends Omit<OutputRecord, 'repeated' | 'isInput'> {
  submissionId: number;
  repeated: 0 | 1;
  isInput: 0 | 1;
  sampleInput: string | null;
}

/** Which results to read. By default, every problem's current ones. */
export interface Selection {
  /** Only this problem, as the contest plays it or would. */
  problem?: ContestProblem;
  /** All problems, as another version of the contest would play them. */
  problems?: readonly ContestProblem[];
  /** For staff: the results that this rejudge would give, where there is one now. */
  rejudgeId?: number;
}

/** SQL for whether a submission `s` is set aside. */
export const IS_SET_ASIDE = 'EXISTS (SELECT 1 FROM set_aside WHERE submission_id = s.id)';
/** A submission that only brings another source file does not count: the one whose outputs it repeats does. */
export const STILL_COUNTS = `s.source_for IS NULL AND NOT ${IS_SET_ASIDE}`;

export const IS_CHOSEN = 'EXISTS (SELECT 1 FROM chosen WHERE submission_id = s.id)';

const OF_CONTESTANT = `s.contestant_id = @contestantId AND ${STILL_COUNTS}`;
const ON_PROBLEM = 'AND s.problem_id = @problemId';

// An attempt that ran out is an entry too. A negative id keeps it apart from submissions, and its last millisecond
// keeps it within the contest.
const entriesSql = (condition: string): string => `SELECT s.id, s.problem_id AS problemId, s.revision_id AS revisionId,
    s.submitted_at AS submittedAt, s.ranked, s.attempt_id AS attemptId, a.given_back AS givenBack, ${IS_CHOSEN} AS chosen
  FROM submissions s INDEXED BY submissions_by_contestant LEFT JOIN attempts a ON a.id = s.attempt_id
  WHERE ${OF_CONTESTANT} ${condition}
  UNION ALL SELECT -id, problem_id, 0, expires_at - 1, 1, id, given_back, 0
  FROM attempts WHERE contestant_id = @contestantId AND expired AND started_at >= @from`;

// Reading a column is the main cost of a long history, so what belongs to the submission is not repeated here.
const outputsSql = (judgingId: string, condition: string): string => `SELECT s.id AS submissionId,
    o.test_case_id AS testCaseId, o.version_id AS versionId, o.repeated, o.output_hash = o.input_hash AS isInput,
    ${RESULT_SQL}, iif(v.kind = 'sample', o.input_hash, NULL) AS sampleInput
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id
  LEFT JOIN results r ON r.judging_id = ${judgingId} AND r.test_case_id = o.test_case_id
  WHERE ${OF_CONTESTANT} ${condition}`;

const JUDGING_IN_REJUDGE = `coalesce((SELECT id FROM judgings WHERE rejudge_id = @rejudgeId AND submission_id = s.id
  AND verdict IS NOT NULL AND j.verdict IS NOT NULL), j.id)`;

const QUERIES = {
  all: { entries: entriesSql(''), outputs: outputsSql('j.id', '') },
  onProblem: { entries: entriesSql(ON_PROBLEM), outputs: outputsSql('j.id', ON_PROBLEM) },
  inRejudge: { entries: entriesSql(ON_PROBLEM), outputs: outputsSql(JUDGING_IN_REJUDGE, ON_PROBLEM) },
};

/** An owner's rows are cached between their pages. A board reads everybody's rows, and caches only its cells. */
export const rowsFor =
  (app: App, viewer: Viewer) =>
  <Row extends object>(sql: string, given: Parameters<typeof ownRows>[2]): readonly Row[] =>
    viewer === 'owner' ? ownRows<Row>(app, sql, given) : app.db.all<Row>(sql, given);

/** Null if the submission is not ranked. Its outputs are added later. */
function entryOf(contest: Contest, window: Window, row: Entry): SubmissionRecord | null {
  if (!isRanked(window, row)) return null;
  const { id, revisionId, submittedAt, attemptId } = row;
  return {
    id,
    revisionId,
    at: submittedAt - window.opensAt,
    share: shareAt(contest, window, submittedAt),
    isChosen: contest.counts === 'chosen' ? row.chosen === 1 : null,
    attempt: attemptId === null ? null : { id: attemptId, givenBack: row.givenBack === 1 },
    outputs: [],
  };
}

function addOutput(app: App, played: ContestProblem, sent: SubmissionRecord, row: OutputRow): void {
  const { testCaseId, versionId, verdict, value, finalValue, textDigest, sampleInput: inputHash } = row;
  // A sample's output counts only if its test case has since been made secret.
  if (inputHash && !isScored(revisionById(app, played.testSetId), { testCaseId, kind: 'sample', inputHash })) return;
  sent.outputs.push({
    testCaseId,
    versionId,
    verdict,
    value,
    score: sent.share * row.score,
    finalValue,
    finalScore: sent.share * row.finalScore,
    textDigest,
    repeated: row.repeated === 1 || inputHash !== null,
    isInput: row.isInput === 1,
  });
}

/** A contestant's ranked submissions, by problem, as the viewer may know them. */
export function readHistory(
  app: App,
  contest: Contest,
  contestant: Contestant,
  viewer: Viewer,
  selection: Selection = {},
): Map<number, SubmissionRecord[]> {
  const { problem, rejudgeId } = selection;
  const problems = problem ? [problem] : (selection.problems ?? problemsOf(app, contest));
  const read = rowsFor(app, viewer);
  const sql = QUERIES[rejudgeId ? 'inRejudge' : problem ? 'onProblem' : 'all'];
  const whose = { contestantId: contestant.id, problemId: problem?.id };

  const entries = new Map<number, { played: ContestProblem; sent: SubmissionRecord }>();
  for (const row of read<Entry>(sql.entries, { ...whose, from: windowOf(contest, contestant).opensAt })) {
    const played = problems.find(({ id }) => id === row.problemId);
    const sent = played && entryOf(contest, windowOf(contest, contestant, played), row);
    if (sent) entries.set(row.id, { played, sent });
  }
  for (const row of entries.size > 0 ? read<OutputRow>(sql.outputs, { ...whose, rejudgeId }) : []) {
    const entry = entries.get(row.submissionId);
    if (entry) addOutput(app, entry.played, entry.sent, row);
  }

  const byProblem = new Map<number, SubmissionRecord[]>();
  for (const { played, sent } of entries.values()) {
    const isExpiry = sent.id < 0;
    if (!isExpiry && sent.outputs.length === 0) continue;
    const mask = maskFor(contest, viewer, verdictsOf(contest, played));
    for (const shown of maskedHistory(mask, sent, windowOf(contest, contestant, played).opensAt))
      appendTo(byProblem, played.id, shown);
  }
  return byProblem;
}

/** A contestant's history on one problem. It is empty for somebody who is not entered. */
export const historyOn = (
  app: App,
  contest: Contest,
  contestant: Contestant | null,
  viewer: Viewer,
  problem: ContestProblem,
): SubmissionRecord[] =>
  (contestant && readHistory(app, contest, contestant, viewer, { problem }).get(problem.id)) ?? [];
