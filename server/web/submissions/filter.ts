import { teamIdIn } from '../../../common/team-usernames.ts';
import { VERDICTS } from '../../../common/verdict.ts';
import { findUser } from '../../domain/accounts/users.ts';
import { findContest } from '../../domain/contests/contests.ts';
import { findProblem } from '../../domain/problems/problems.ts';
import type { Submission, SubmissionFilter } from '../../domain/standings/read-submissions.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import { type Paged, paged, queryText } from '../http/paging.ts';
import type { Call } from '../http/route.ts';

export const VERDICT_CHOICES = [...VERDICTS, 'pending'] as const;

/** A name that nothing has gives the id 0, and so an empty list. */
function submissionFilter({ app, request }: Call): SubmissionFilter {
  const idOf = (field: string, find: (name: string) => { id: number } | undefined): number | undefined =>
    queryText(request, field) ? (find(queryText(request, field))?.id ?? 0) : undefined;
  const team = teamIdIn(queryText(request, 'username'));
  return {
    contestId: idOf('contest', (slug) => findContest(app, slug)),
    problemId: idOf('problem', (slug) => findProblem(app, slug)),
    ...(team ? { contestantId: team } : { memberId: idOf('username', (username) => findUser(app, username)) }),
    verdict: VERDICT_CHOICES.find((verdict) => verdict === queryText(request, 'verdict')),
  };
}

export function filteredSubmissions(call: Call): Paged<Submission> {
  return paged(call.request, (...page) => submissionsOpenTo(call.app, call.user, submissionFilter(call), ...page));
}
