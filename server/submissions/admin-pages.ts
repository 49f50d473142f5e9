import { VERDICTS } from '../../worker/verdict.ts';
import { findUser } from '../accounts/users.ts';
import { findContest } from '../contests/contests.ts';
import { paged, queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { findProblem } from '../problems/problems.ts';
import { listSubmissions, type SubmissionFilter } from './list.ts';

const VERDICT_CHOICES = [...VERDICTS, 'pending'] as const;

/** A name that nothing has gives the id 0, and so an empty list. */
export function submissionFilter({ judge, request }: Call): SubmissionFilter {
  const idOf = (field: string, find: (name: string) => { id: number } | undefined): number | undefined =>
    queryText(request, field) ? (find(queryText(request, field))?.id ?? 0) : undefined;
  return {
    contestId: idOf('contest', (slug) => findContest(judge, slug)),
    problemId: idOf('problem', (slug) => findProblem(judge, slug)),
    userId: idOf('username', (username) => findUser(judge, username)),
    verdict: VERDICT_CHOICES.find((verdict) => verdict === queryText(request, 'verdict')),
  };
}

export const submissionAdminPages: Route[] = [
  {
    method: 'get',
    path: '/admin/submissions',
    access: 'admin',
    handle(call) {
      const { judge, request } = call;
      const submissions = paged(request, (limit, offset) =>
        listSubmissions(judge, submissionFilter(call), limit, offset),
      );
      render(call, 'admin/submissions', {
        title: 'Submissions',
        submissions,
        verdicts: VERDICT_CHOICES,
        contests: judge.db.all('SELECT slug, name FROM contests ORDER BY id DESC LIMIT 200'),
        problems: judge.db.all('SELECT slug, title FROM problems ORDER BY slug LIMIT 500'),
        busy: submissions.items.some(({ verdict }) => verdict === null),
      });
    },
  },
];
