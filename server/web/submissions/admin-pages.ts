import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { allSubmissionsView } from './all-submissions-view.ts';
import { filteredSubmissions } from './filter.ts';

function showSubmissions(call: Call): void {
  render(call, 'admin/submissions', { title: 'Submissions', ...allSubmissionsView(call, filteredSubmissions(call)) });
}

export const submissionAdminPages: Route[] = [
  { method: 'get', path: '/admin/submissions', access: 'any-staff', handle: showSubmissions },
];
