import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { countsOf } from '../contests/contests.ts';
import { withholdsFromOwner } from '../standings/mask.ts';
import { STILL_COUNTS } from '../standings/read-history.ts';
import type { GatheredOutput } from './gather-outputs.ts';
import type { OpenedProblem } from './opened-problem.ts';

export interface Repeats {
  /** Those that this contestant has sent for the same input before. */
  outputs: Set<GatheredOutput>;
  /** An earlier submission of exactly these outputs, to test cases that have not been edited since. */
  sameSubmission: number | null;
  /** Earlier submissions in which the judge failed on one of them. */
  withJudgeError: Set<number>;
}

// The cross joins fix the order: many contestants send the same right output, but one contestant sends few.
const EARLIER_COPIES = `SELECT s.id, r.verdict, o.version_id AS versionId
  FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN outputs o ON o.submission_id = s.id AND o.test_case_id = ?
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
  WHERE s.contestant_id = ? AND s.problem_id = ? AND s.ranked = ? AND s.attempt_id IS ?
    AND o.input_hash = ? AND o.output_hash = ? AND ${STILL_COUNTS}`;

const DISPLACED = `SELECT 1 FROM submissions s INDEXED BY submissions_by_contestant
  CROSS JOIN outputs o ON o.submission_id = s.id CROSS JOIN test_case_versions v ON v.id = o.version_id
  WHERE s.contestant_id = @contestantId AND s.problem_id = @problemId AND s.ranked = @ranked AND s.id > @id
    AND v.kind = 'secret' AND ${STILL_COUNTS}
    AND (@isWhole OR o.test_case_id IN (SELECT test_case_id FROM outputs WHERE submission_id = @id))`;
const SIZE = 'SELECT count(*) FROM outputs WHERE submission_id = ?';

export async function findRepeats(
  app: App,
  opened: OpenedProblem,
  outputs: GatheredOutput[],
  ranked: boolean,
): Promise<Repeats> {
  const repeats: Repeats = { outputs: new Set(), sameSubmission: null, withJudgeError: new Set() };
  const sharedOutputs = new Map<number, number>();
  await inSlices(outputs, (output) => {
    const { testCase, input, file } = output;
    const copies = app.db.all<{ id: number; verdict: string | null; versionId: number }>(
      EARLIER_COPIES,
      testCase.testCaseId,
      opened.contestantId,
      opened.problemId,
      Number(ranked),
      opened.timed?.latest?.id ?? null,
      input.hash,
      file.hash,
    );
    for (const copy of copies) {
      const shared = (sharedOutputs.get(copy.id) ?? 0) + Number(copy.versionId === testCase.id);
      sharedOutputs.set(copy.id, shared);
      repeats.outputs.add(output);
      // Judging it again would show on its samples, and so tell of a withheld verdict.
      const isBlind = testCase.kind === 'secret' && withholdsFromOwner(app, opened.contest, opened.problemId);
      if (copy.verdict === 'judge-error' && !isBlind) repeats.withJudgeError.add(copy.id);
      if (shared === outputs.length && app.db.number(SIZE, copy.id) === shared) repeats.sameSubmission = copy.id;
    }
  });
  // After A and B, another A is news where the last one counts.
  const { contest, contestantId, problemId } = opened;
  if (
    repeats.sameSubmission &&
    countsOf(contest, opened.problem) === 'last' &&
    app.db.exists(DISPLACED, {
      contestantId,
      problemId,
      ranked: Number(ranked),
      id: repeats.sameSubmission,
      isWhole: Number(contest.wholeSubmissions),
    })
  )
    repeats.sameSubmission = null;
  return repeats;
}
