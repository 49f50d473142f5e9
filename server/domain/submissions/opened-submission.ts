import type { App } from '../../base/app.ts';
import { notFound } from '../../base/refusal.ts';
import { may } from '../accounts/permissions.ts';
import type { User } from '../accounts/users.ts';
import { refuseClosed } from '../contests/access.ts';
import { viewerOf } from '../standings/mask.ts';
import type { ShownOutput } from '../standings/read-outputs.ts';
import { outputsOfSubmission } from '../standings/read-outputs.ts';
import type { Submission, SubmissionFilter } from '../standings/read-submissions.ts';
import { listSubmissions } from '../standings/read-submissions.ts';

export interface OpenedSubmission {
  submission: Submission;
  outputs: ShownOutput[];
}

/** A user's own, and everybody's for one who may read any. */
export function submissionsOpenTo(
  app: App,
  user: User,
  filter: SubmissionFilter,
  limit: number,
  offset: number,
): Submission[] {
  const allowed = may(user, 'read-any-submission') ? filter : { ...filter, memberId: user.id };
  return listSubmissions(app, viewerOf(user, 'owner'), allowed, limit, offset);
}

/** To anybody who may not read it, it does not exist. */
export function openSubmission(app: App, user: User, id: number): OpenedSubmission {
  const submission = submissionsOpenTo(app, user, { id }, 1, 0)[0] ?? notFound('submission');
  refuseClosed(app, submission.contest, submission.problemId, user);
  return { submission, outputs: outputsOfSubmission(app, submission.contest, viewerOf(user, 'owner'), id) };
}
