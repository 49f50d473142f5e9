import { may } from '../../domain/accounts/permissions.ts';
import { contestChoices, problemChoices } from '../../domain/contests/choices.ts';
import { findContest, problemsOf } from '../../domain/contests/contests.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Route } from '../http/route.ts';
import { filteredSubmissions, VERDICT_CHOICES } from './filter.ts';

export const submissionAdminPages: Route[] = [
  {
    method: 'get',
    path: '/admin/submissions',
    access: 'any-staff',
    handle(call) {
      const submissions = filteredSubmissions(call);
      const contest = findContest(call.app, queryText(call.request, 'contest'));
      const isOpen = contest && may(call.user, 'assist', contest) && phaseOf(call.app, contest) !== 'scheduled';
      const problems =
        isOpen && !may(call.user, 'administer')
          ? problemsOf(call.app, contest).map(({ slug, label }) => ({ slug, title: label }))
          : problemChoices(call.app, call.user);
      render(call, 'admin/submissions', {
        title: 'Submissions',
        submissions,
        verdicts: VERDICT_CHOICES,
        contests: contestChoices(call.app, call.user, 'assist'),
        problems: problems.toSorted((a, b) => a.slug.localeCompare(b.slug)),
        busy: submissions.items.some(({ verdict }) => verdict === null),
      });
    },
  },
];
