import type { Contest } from '../contests/contests.ts';
import type { Result, SubmissionRecord } from './history.ts';

export const UNKNOWN: Result = { verdict: null, value: 0, score: 0, finalValue: null, finalScore: 0, textDigest: null };

/** When the freeze begins for the public. Infinite if the public sees all results. */
export function frozenFrom({ freezeAt, thawedAt }: Contest): number {
  return freezeAt === null || thawedAt !== null ? Number.POSITIVE_INFINITY : freezeAt;
}

export const withoutFinalValues = (sent: SubmissionRecord): SubmissionRecord =>
  sent.isChosen === null && sent.outputs.every(({ finalValue }) => finalValue === null)
    ? sent
    : {
        ...sent,
        isChosen: null,
        outputs: sent.outputs.map((output) => ({ ...output, finalValue: null, finalScore: 0 })),
      };

/** Applies the freeze, by when a submission was sent, before any rule sees a result. */
export function masked(submission: SubmissionRecord, from: number): SubmissionRecord[] {
  if (submission.at < from) return [submission];
  // Whether a timer that ran out costs a try depends on hidden verdicts, so it is not shown at all.
  if (submission.outputs.length === 0) return [];
  const outputs = submission.outputs.map(({ testCaseId, versionId, repeated }) => ({
    testCaseId,
    versionId,
    repeated,
    ...UNKNOWN,
  }));
  return [{ ...submission, outputs, attempt: submission.attempt && { id: submission.attempt.id, givenBack: false } }];
}
