import { count } from '../../../common/format.ts';
import { freeBytes, LOW_DISK_BYTES } from '../../base/storage/disk.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { replaceWorkerToken } from '../../domain/accounts/worker-token.ts';
import { retryJudgeErrors } from '../../domain/judging/judgings.ts';
import { needingAttention } from '../../domain/operations/attention.ts';
import { auditLog } from '../../domain/operations/audit.ts';
import { firstStepsOf } from '../../domain/operations/first-steps.ts';
import { backlogAge, healthOf, jobsOwed, judgeErrorCount, judgingState } from '../../domain/operations/health.ts';
import { submissionsOpenTo } from '../../domain/submissions/opened-submission.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { pagedAsync, queryText } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';
import { operationAudits } from './audits.ts';

const RECENT_SUBMISSIONS = 10;

async function showOverview(call: Call): Promise<void> {
  const { app } = call;
  if (!may(call.user, 'administer')) {
    // A redirect would make a form that was refused look done.
    if (call.refused) throw call.refused.refusal;
    return redirect(call, may(call.user, 'write-problems') ? '/admin/problems' : '/admin/contests');
  }
  const attention = await needingAttention(app);
  const health = healthOf(app);
  const free = freeBytes(app.settings.dataFolder);
  render(call, 'admin/overview', {
    title: 'Overview',
    busy: true,
    firstSteps: firstStepsOf(app),
    health,
    judging: judgingState(health, attention.blockages),
    workers: app.dispatcher.workers(),
    backlog: { jobs: jobsOwed(app), age: backlogAge(app) },
    disk: { free, isLow: free < LOW_DISK_BYTES },
    judgeErrorCount: judgeErrorCount(app),
    ...attention,
    awaited: attention.asked.reduce((sum, { questions }) => sum + questions, 0),
    recent: submissionsOpenTo(app, call.user, {}, RECENT_SUBMISSIONS, 0),
  });
}

function showWorkers(call: Call, token: string | null = null): void {
  render(call, 'admin/workers', {
    title: 'Workers',
    workers: call.app.dispatcher.workers(),
    ...addressToHandOut(call),
    token,
  });
}

async function showAuditLog(call: Call): Promise<void> {
  const search = queryText(call.request, 'search');
  render(call, 'admin/audit-log', {
    title: 'Audit log',
    search,
    entries: await pagedAsync(call.request, (...page) => auditLog(call.app, search, ...page)),
  });
}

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
