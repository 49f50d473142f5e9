import { count } from '../../../common/format.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { replaceWorkerToken } from '../../domain/accounts/worker-token.ts';
import { retryJudgeErrors } from '../../domain/judging/judgings.ts';
import { healthOf } from '../../domain/operations/health.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { operationAudits } from './audits.ts';
import { auditLogView, workersView } from './lists-view.ts';
import { overviewView } from './overview-view.ts';

async function showOverview(call: Call): Promise<void> {
  if (!may(call.user, 'administer')) {
    // A redirect would make a form that was refused look done.
    if (call.refused) throw call.refused.refusal;
    return redirect(call, may(call.user, 'write-problems') ? '/admin/problems' : '/admin/contests');
  }
  render(call, 'admin/overview', await overviewView(call));
}

const showWorkers = (call: Call, token: string | null = null): void =>
  render(call, 'admin/workers', workersView(call, token));

const showAuditLog = async (call: Call): Promise<void> =>
  render(call, 'admin/audit-log', await auditLogView(call, queryText(call.request, 'search')));

export const operationsPages: Route[] = [
  {
    method: 'get',
    path: '/healthz',
    priority: 'first',
    access: 'anyone',
    handle: ({ app, response }) => void response.json(healthOf(app)),
  },
  { method: 'get', path: '/admin', access: 'any-staff', handle: showOverview },
  adminForm(
    '/admin/judge-errors/retry',
    'admin',
    operationAudits.retry,
    async ({ app }) => `Judging ${count(await retryJudgeErrors(app), 'submission')} again.`,
  ),
  { method: 'get', path: '/admin/workers', access: 'admin', handle: showWorkers },
  {
    method: 'post',
    path: '/admin/workers/token',
    access: 'admin',
    audit: operationAudits.replaceToken,
    handle: (call) => showWorkers(call, replaceWorkerToken(call.app)),
  },
  { method: 'get', path: '/admin/audit-log', access: 'admin', handle: showAuditLog },
];
