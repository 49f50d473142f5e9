import { listSubmissions } from '../../domain/submissions/list.ts';
import { paged } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Route } from '../http/route.ts';
import { submissionFilter, VERDICT_CHOICES } from './filter.ts';

export const submissionAdminPages: Route[] = [
  {
    method: 'get',
    path: '/admin/submissions',
    access: 'admin',
    handle(call) {
      const { app, request } = call;
      const submissions = paged(request, (limit, offset) =>
        listSubmissions(app, submissionFilter(call), limit, offset),
      );
      render(call, 'admin/submissions', {
        title: 'Submissions',
        submissions,
        verdicts: VERDICT_CHOICES,
        contests: app.db.all('SELECT slug, name FROM contests ORDER BY id DESC LIMIT 200'),
        problems: app.db.all('SELECT slug, title FROM problems ORDER BY slug LIMIT 500'),
        busy: submissions.items.some(({ verdict }) => verdict === null),
      });
    },
  },
];
