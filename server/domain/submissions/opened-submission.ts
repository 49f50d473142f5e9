import type { App } from '../../base/app.ts';
import { notFound, type Refusal } from '../../base/refusal.ts';
import { may, staffRolesOf } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import type { Contest } from '../contests/contests.ts';
import { closureOf } from '../contests/reserved-problems.ts';
import { NO_FEEDBACK } from '../standings/feedback.ts';
import { type Viewer, viewerOf } from '../standings/mask.ts';
import { outputsOfSubmission, type ShownOutput, withRepeatedTexts } from '../standings/read-outputs.ts';
import { listSubmissions, type Submission, type SubmissionFilter } from '../standings/read-submissions.ts';

export interface OpenedSubmission {
  submission: Submission;
  outputs: ShownOutput[];
  /** Set while its problem is closed. Only its marks are then shown. */
  closure: Refusal | null;
}

/** A user's own, and those of the contests and groups in which they assist. */
export function submissionsOpenTo(
  app: App,
  user: User,
  filter: SubmissionFilter,
  limit: number,
  offset: number,
): Submission[] {
  const viewerIn = (contest: Contest): Viewer => viewerOf(user, contest, 'owner');
  if (may(user, 'administer')) return listSubmissions(app, viewerIn, filter, limit, offset);
  const assists = filter.contestId
    ? may(user, 'assist', { id: filter.contestId })
    : Object.keys(staffRolesOf(user)).length > 0;
  // The database filters by verdict only for users who see all verdicts.
  if (assists)
    return listSubmissions(
      app,
      viewerIn,
      { ...filter, [filter.verdict ? 'assistantId' : 'readerId']: user.id },
      limit,
      offset,
    );
  const { verdict: wanted, ...others } = { ...filter, memberId: user.id };
  if (!wanted) return listSubmissions(app, viewerIn, others, limit, offset);
  // A filter must not find a hidden verdict, not even by how its pages fall. A contestant has few enough to sift.
  return listSubmissions(app, viewerIn, others, -1, 0)
    .filter(({ verdict, isWithheld }) => !isWithheld && wanted === (verdict ?? 'pending'))
    .slice(offset, offset + limit);
}

/** Even an output's hash, size or feedback could give a short answer away. */
const marksOnly = (output: ShownOutput): ShownOutput => ({
  ...output,
  ...NO_FEEDBACK,
  outputHash: '',
  fileName: '',
  size: 0,
});

/** Adds a submission's outputs. The caller has checked that the user may read it. */
export function withOutputs(app: App, user: User, submission: Submission): OpenedSubmission {
  const { id, contest, problemId } = submission;
  const outputs = outputsOfSubmission(app, contest, viewerOf(user, contest, 'owner'), id);
  const closure = closureOf(app, contest, problemId, user);
  if (!closure) return { submission, outputs, closure };
  return { submission: { ...submission, sourceHash: null }, outputs: outputs.map(marksOnly), closure };
}

/** Refuses with "not found" if the user may not read the submission. */
export function openSubmission(app: App, user: User, id: number): OpenedSubmission {
  const opened = withOutputs(app, user, submissionsOpenTo(app, user, { id }, 1, 0)[0] ?? notFound('submission'));
  return { ...opened, outputs: withRepeatedTexts(app, id, opened.outputs) };
}
