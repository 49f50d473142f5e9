import type { Contest } from '../contests/contests.ts';
import type { Sent } from './history.ts';

/** `public` is what anybody may see. `full` is for admins, and for a contestant's own results. */
export type Audience = 'public' | 'full';

/** From how long after the start results are hidden; infinite if none are. */
export function hiddenFrom({ startAt, freezeAt, thawedAt }: Contest, audience: Audience): number {
  return audience === 'full' || freezeAt === null || thawedAt !== null ? Number.POSITIVE_INFINITY : freezeAt - startAt;
}

/** The freeze itself. It goes by when a submission was sent, and comes before any rule sees a result. */
export function masked(submission: Sent, from: number): Sent[] {
  if (submission.at < from) return [submission];
  // Whether a timer that ran out costs a try depends on hidden verdicts, so it is not shown at all.
  if (submission.outputs.length === 0) return [];
  const outputs = submission.outputs.map(({ testCaseId, versionId, repeated }) => ({
    testCaseId,
    versionId,
    repeated,
    textDigest: null,
    verdict: null,
    score: 0,
  }));
  return [{ ...submission, outputs, attempt: submission.attempt && { id: submission.attempt.id, givenBack: false } }];
}
