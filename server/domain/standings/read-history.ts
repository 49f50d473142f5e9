import type { App } from '../../base/app.ts';
import type { Contestant } from '../contests/contestants.ts';
import type { Contest, ContestProblem } from '../contests/contests.ts';
import { problemsOf, verdictsOf } from '../contests/contests.ts';
import { isScored } from '../contests/revision-played.ts';
import type { Timed } from '../contests/window.ts';
import { isRanked, shareAt, windowOf } from '../contests/window.ts';
import { ownRows } from '../own-rows.ts';
import { revisionById } from '../problems/revisions.ts';
import type { Sent, SentOutput } from './history.ts';
import { RESULT_SQL } from './history.ts';
import type { Viewer } from './mask.ts';
import { maskedHistory, maskFor } from './mask.ts';

interface Entry extends Timed {
  id: number;
  problemId: number;
  revisionId: number;
  attemptId: number | null;
  givenBack: 0 | 1 | null;
  chosen: 0 | 1;
}

type OutputRow = Entry &
  Omit<SentOutput, 'repeated' | 'isInput'> & { repeated: 0 | 1; isInput: 0 | 1; sampleInput: string | null };

/** By default, every problem's current results. */
export interface Selection {
  /** As the contest plays it, or would. */
  problem?: ContestProblem;
  /** All of them, as another version of the contest would play them. */
  problems?: readonly ContestProblem[];
  /** For staff: the results that this rejudge would give, where there is one now. */
  rejudgeId?: number;
}

/** Of a submission `s`. */
export const IS_SET_ASIDE = 'EXISTS (SELECT 1 FROM set_aside WHERE submission_id = s.id)';
/** One that only brings another source file leaves the results to the submission whose outputs it repeats. */
export const STILL_COUNTS = `s.source_for IS NULL AND NOT ${IS_SET_ASIDE}`;

export const IS_CHOSEN = 'EXISTS (SELECT 1 FROM chosen WHERE submission_id = s.id)';

const historySql = (judgingId: string): string => `SELECT s.id, s.problem_id AS problemId, s.revision_id AS revisionId,
    s.submitted_at AS submittedAt, s.ranked, s.attempt_id AS attemptId, a.given_back AS givenBack,
    o.test_case_id AS testCaseId, o.version_id AS versionId, o.repeated, o.output_hash = o.input_hash AS isInput, ${IS_CHOSEN} AS chosen,
    ${RESULT_SQL}, iif(v.kind = 'sample', o.input_hash, NULL) AS sampleInput
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN outputs o ON o.submission_id = s.id
  CROSS JOIN test_case_versions v ON v.id = o.version_id
  LEFT JOIN results r ON r.judging_id = ${judgingId} AND r.test_case_id = o.test_case_id
  LEFT JOIN attempts a ON a.id = s.attempt_id
  WHERE s.contestant_id = @contestantId AND ${STILL_COUNTS}`;

const CURRENT = historySql('j.id');
const CURRENT_ON_PROBLEM = `${CURRENT} AND s.problem_id = @problemId`;
const IN_REJUDGE = `${historySql(`coalesce((SELECT id FROM judgings WHERE rejudge_id = @rejudgeId AND submission_id = s.id
  AND verdict IS NOT NULL AND j.verdict IS NOT NULL), j.id)`)} AND s.problem_id = @problemId`;

// A negative id keeps it apart from submissions. Its last millisecond keeps it within the contest.
const EXPIRIES = `SELECT -id AS id, problem_id AS problemId, 0 AS revisionId, expires_at - 1 AS submittedAt, 1 AS ranked,
    id AS attemptId, given_back AS givenBack, 0 AS chosen
  FROM attempts WHERE contestant_id = @contestantId AND expired AND started_at >= @from`;

/** An owner's rows are kept between their pages. A board reads everybody's, and keeps what it makes of them. */
export const rowsFor =
  (app: App, viewer: Viewer) =>
  <Row extends object>(sql: string, given: Parameters<typeof ownRows>[2]): readonly Row[] =>
    viewer === 'owner' ? ownRows<Row>(app, sql, given) : app.db.all<Row>(sql, given);

/** One contestant's ranked submissions, by problem, as the viewer may know them. */
export function readHistory(
  app: App,
  contest: Contest,
  contestant: Contestant,
  viewer: Viewer,
  selection: Selection = {},
): Map<number, Sent[]> {
  const { problem, rejudgeId } = selection;
  const problems = problem ? [problem] : (selection.problems ?? problemsOf(app, contest));
  const playedAs = (problemId: number): ContestProblem | undefined => problems.find(({ id }) => id === problemId);
  const entries = new Map<number, Sent & { problemId: number }>();
  const entryFor = (row: Entry): Sent | null => {
    const { id, problemId, revisionId, submittedAt, attemptId, givenBack } = row;
    const played = playedAs(problemId);
    const window = windowOf(contest, contestant, played);
    if (!played || !isRanked(window, row)) return null;
    const attempt = attemptId === null ? null : { id: attemptId, givenBack: givenBack === 1 };
    const [at, isChosen] = [submittedAt - window.opensAt, contest.counts === 'chosen' ? row.chosen === 1 : null];
    const share = shareAt(contest, window, submittedAt);
    const entry = entries.get(id) ?? { id, problemId, revisionId, at, share, isChosen, attempt, outputs: [] };
    entries.set(id, entry);
    return entry;
  };
  const isSecretNow = ({ problemId, testCaseId }: OutputRow, inputHash: string): boolean => {
    const played = playedAs(problemId);
    return (
      played !== undefined && isScored(revisionById(app, played.testSetId), { testCaseId, kind: 'sample', inputHash })
    );
  };
  const sql = rejudgeId ? IN_REJUDGE : problem ? CURRENT_ON_PROBLEM : CURRENT;
  const read = rowsFor(app, viewer);
  const contestantId = contestant.id;
  for (const row of read<OutputRow>(sql, { contestantId, problemId: problem?.id, rejudgeId })) {
    const { testCaseId, versionId, verdict, value, finalValue, textDigest, sampleInput } = row;
    if (sampleInput && !isSecretNow(row, sampleInput)) continue;
    const repeated = row.repeated === 1 || sampleInput !== null;
    const entry = entryFor(row);
    if (!entry) continue;
    const [score, finalScore] = [entry.share * row.score, entry.share * row.finalScore];
    entry.outputs.push({
      testCaseId,
      versionId,
      verdict,
      value,
      score,
      finalValue,
      finalScore,
      textDigest,
      repeated,
      isInput: row.isInput === 1,
    });
  }
  for (const expiry of read<Entry>(EXPIRIES, { contestantId, from: windowOf(contest, contestant).opensAt }))
    entryFor(expiry);

  const byProblem = new Map<number, Sent[]>();
  for (const entry of entries.values()) {
    const played = playedAs(entry.problemId);
    const mask = maskFor(contest, viewer, verdictsOf(contest, played));
    for (const sent of maskedHistory(mask, entry, windowOf(contest, contestant, played).opensAt)) {
      const list = byProblem.get(entry.problemId) ?? [];
      list.push(sent);
      byProblem.set(entry.problemId, list);
    }
  }
  return byProblem;
}
