import type { Verdict } from '../../../common/verdict.ts';
import type { App } from '../../base/app.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import type { TestKind } from '../problems/model.ts';
import { inListOrder } from '../problems/test-names.ts';
import { type Feedback, feedbackAt } from '../standings/feedback.ts';
import type { OpenedProblem } from './opened-problem.ts';

/** An output with its current result, as much of it as its viewer may see. */
export interface ShownOutput extends Feedback {
  submissionId: number;
  attemptId: number | null;
  testCaseId: number;
  versionId: number;
  name: string;
  kind: TestKind;
  fileName: string;
  size: number;
  inputHash: string;
  outputHash: string;
  repeated: 0 | 1;
  textDigest: string | null;
  /** Null while it is pending. */
  verdict: Verdict | null;
  score: number;
}

type Row = Omit<ShownOutput, 'place' | 'rows'> & { difference: string | null; isPublic: 0 | 1 };

function select(app: App, viewer: User, contest: Contest, condition: string, ...parameters: number[]): ShownOutput[] {
  const sql = `SELECT s.id AS submissionId, s.attempt_id AS attemptId, o.test_case_id AS testCaseId,
      o.version_id AS versionId, t.name, v.kind,
      o.file_name AS fileName, o.output_size AS size, o.input_hash AS inputHash, o.output_hash AS outputHash, o.repeated,
      r.text_digest AS textDigest, r.verdict, coalesce(r.score, 0) AS score, coalesce(r.message, '') AS message,
      coalesce(r.admin_message, '') AS adminMessage, r.difference,
      v.kind = 'sample' AND NOT EXISTS (SELECT 1 FROM test_case_versions later
        WHERE later.test_case_id = v.test_case_id AND later.id > v.id AND later.kind = 'secret') AS isPublic
    FROM submissions s
    JOIN judgings j ON j.submission_id = s.id AND j.current
    JOIN outputs o ON o.submission_id = s.id
    JOIN test_cases t ON t.id = o.test_case_id
    JOIN test_case_versions v ON v.id = o.version_id
    LEFT JOIN results r ON r.judging_id = j.id AND r.test_case_id = o.test_case_id
    WHERE ${condition} ORDER BY s.id`;
  const isAdmin = viewer.role === 'admin';
  return app.db.all<Row>(sql, ...parameters).map(({ message, adminMessage, difference, isPublic, ...output }) => ({
    ...output,
    score: output.kind === 'sample' ? 0 : output.score,
    ...feedbackAt(isAdmin || isPublic ? 'diff' : contest.feedback, {
      message,
      // A judge error's details are about our programs and machine, not about the answer.
      adminMessage: isAdmin || output.verdict !== 'judge-error' ? adminMessage : '',
      difference: difference ? JSON.parse(difference) : null,
    }),
  }));
}

const TEXTS_SENT_BEFORE = `SELECT r.test_case_id || r.text_digest FROM submissions this
  CROSS JOIN submissions s INDEXED BY submissions_by_contestant USING (contest_id, user_id, problem_id, ranked)
  CROSS JOIN judgings j ON j.submission_id = s.id AND j.current
  CROSS JOIN results r ON r.judging_id = j.id AND r.text_digest IS NOT NULL
  WHERE this.id = ? AND s.id < this.id AND s.attempt_id IS this.attempt_id`;

/** Here `repeated` also covers a text that had been sent before, saved another way. */
export function outputsOfSubmission(app: App, viewer: User, contest: Contest, submissionId: number): ShownOutput[] {
  const outputs = select(app, viewer, contest, 's.id = ?', submissionId).sort(inListOrder);
  if (!outputs.some(({ textDigest }) => textDigest)) return outputs;
  const before = new Set(app.db.column<string>(TEXTS_SENT_BEFORE, submissionId));
  return outputs.map((one) => (before.has(`${one.testCaseId}${one.textDigest}`) ? { ...one, repeated: 1 } : one));
}

/** A contestant's own outputs for one problem, by test case, oldest first. */
export function ownOutputs(app: App, { user, contest, problemId }: OpenedProblem): Map<number, ShownOutput[]> {
  const byTestCase = new Map<number, ShownOutput[]>();
  const condition = 's.contest_id = ? AND s.user_id = ? AND s.problem_id = ?';
  for (const output of select(app, user, contest, condition, contest.id, user.id, problemId)) {
    const outputs = byTestCase.get(output.testCaseId) ?? [];
    byTestCase.set(output.testCaseId, outputs);
    outputs.push(output);
  }
  return byTestCase;
}
