import {
  type Import,
  importWaiting,
  keepReport,
  receivePackages,
  reportOf,
} from '../../domain/authoring/import-problems.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { uploadOf } from '../http/multipart.ts';
import { queryText } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { problemHome } from '../rejudging/heading-view.ts';
import { importReportView } from './import-view.ts';

const IMPORT = '/admin/import-problem';

function showImport(call: Call): void {
  const report = queryText(call.request, 'report');
  if (report) render(call, 'admin/import-report', importReportView(report, reportOf(call.app, call.user, report)));
  else render(call, 'admin/import-problem', { title: 'Import problems' });
}

function outcomeOf(imports: Import[], report: () => string): { to: string; notice: string } {
  const [only, another] = imports;
  return only?.state === 'imported' && !another
    ? { to: problemHome(only), notice: 'Imported.' }
    : { to: `${IMPORT}?report=${report()}`, notice: '' };
}

export const importPages: Route[] = [
  { method: 'get', path: IMPORT, access: 'setter', handle: showImport },
  adminForm(IMPORT, 'setter', problemAudits.import, async ({ app, request, user }) => {
    const imports = await receivePackages(app, user, uploadOf(request));
    return outcomeOf(imports, () => keepReport(app, user, imports));
  }),
  adminForm(`${IMPORT}/confirm`, 'setter', problemAudits.import, ({ app, request, user }) => {
    const report = String(request.body?.report);
    const imports = reportOf(app, user, report);
    importWaiting(app, user, imports);
    return outcomeOf(imports, () => report);
  }),
];
