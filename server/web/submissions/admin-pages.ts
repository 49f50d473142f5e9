import { contestChoices, problemChoices } from '../../domain/contests/choices.ts';
import { render } from '../http/render.ts';
import type { Route } from '../http/route.ts';
import { filteredSubmissions, VERDICT_CHOICES } from './filter.ts';

export const submissionAdminPages: Route[] = [
  {
    method: 'get',
    path: '/admin/submissions',
    access: 'admin',
    handle(call) {
      const submissions = filteredSubmissions(call);
      render(call, 'admin/submissions', {
        title: 'Submissions',
        submissions,
        verdicts: VERDICT_CHOICES,
        contests: contestChoices(call.app),
        problems: problemChoices(call.app).sort((a, b) => a.slug.localeCompare(b.slug)),
        busy: submissions.items.some(({ verdict }) => verdict === null),
      });
    },
  },
];
