import { count } from '../../../common/format.ts';
import { addressToHandOut } from '../../base/addresses.ts';
import { freeBytes, LOW_DISK_BYTES } from '../../base/storage/disk.ts';
import { replaceWorkerToken } from '../../domain/accounts/worker-token.ts';
import { listContests } from '../../domain/contests/contests.ts';
import { phaseOf } from '../../domain/contests/schedule.ts';
import { readinessWarnings } from '../../domain/contests/warnings.ts';
import { listCopies } from '../../domain/inputs/copies.ts';
import { retryJudgeErrors } from '../../domain/judging/judgings.ts';
import { auditLog } from '../../domain/operations/audit.ts';
import { firstStepsOf } from '../../domain/operations/first-steps.ts';
import { backlogAge, healthOf, judgeErrorCount } from '../../domain/operations/health.ts';
import { PROBLEM_COLUMNS, type Problem } from '../../domain/problems/problems.ts';
import { suspicionsOf } from '../../domain/rejudging/suspicions.ts';
import { listSubmissions } from '../../domain/submissions/list.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const ITEMS_LISTED = 10;
const DAY_MS = 24 * 3600_000;

async function showOverview(call: Call): Promise<void> {
  const { app } = call;
  const { db } = app;
  const inPlay = db.all<Problem>(
    `SELECT DISTINCT ${PROBLEM_COLUMNS} FROM contests CROSS JOIN contest_problems ON contest_id = contests.id
      CROSS JOIN problems ON problems.id = problem_id WHERE coalesce(end_at > ?, 1)`,
    app.clock() - DAY_MS,
  );
  const suspected = await Promise.all(
    inPlay.map(async (problem) => ({ problem, found: await suspicionsOf(app, problem) })),
  );
  const free = freeBytes(app.settings.dataFolder);
  render(call, 'admin/overview', {
    title: 'Overview',
    busy: true,
    firstSteps: firstStepsOf(app),
    health: healthOf(app),
    workers: app.dispatcher.workers(),
    backlog: { jobs: db.number('SELECT count(*) FROM jobs'), age: backlogAge(app) },
    disk: { free, isLow: free < LOW_DISK_BYTES },
    judgeErrorCount: judgeErrorCount(app),
    judgeErrors: listSubmissions(app, { verdict: 'judge-error' }, ITEMS_LISTED, 0),
    failedTests: db.all(
      `SELECT slug, title, name FROM problems p CROSS JOIN test_case_versions v ON v.problem_id = p.id AND state = 'failed'
        CROSS JOIN test_cases t ON t.id = v.test_case_id LIMIT ?`,
      ITEMS_LISTED,
    ),
    suspected: suspected.filter(({ found }) => found.length > 0),
    changing: db.all(
      `SELECT slug, title, on_hold AS onHold FROM problems WHERE on_hold OR rejudge_due
        OR id IN (SELECT problem_id FROM rejudges WHERE state IN ('preparing', 'failed', 'judging'))`,
    ),
    asked: db.all(
      `SELECT slug, name, count(*) AS questions FROM questions JOIN contests ON contests.id = contest_id
        WHERE NOT answered GROUP BY contest_id`,
    ),
    unready: listContests(app, ITEMS_LISTED, 0)
      .filter((contest) => contest.endAt !== null && phaseOf(app, contest) !== 'over')
      .flatMap((contest) => readinessWarnings(app, contest).map((warning) => ({ ...contest, warning }))),
    copies: listCopies(app, null, ITEMS_LISTED, 0),
    failingInputs: db.all(
      `SELECT slug, name FROM contests WHERE personal_inputs AND EXISTS (SELECT 1 FROM contest_problems cp
        CROSS JOIN test_cases t ON t.problem_id = cp.problem_id
        CROSS JOIN personal_inputs p ON p.contest_id = cp.contest_id AND p.test_case_id = t.id AND p.state = 'failed'
        WHERE cp.contest_id = contests.id)`,
    ),
    recent: listSubmissions(app, {}, ITEMS_LISTED, 0),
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

function showAuditLog(call: Call): void {
  render(call, 'admin/audit-log', {
    title: 'Audit log',
    entries: paged(call.request, (limit, offset) => auditLog(call.app, limit, offset)),
  });
}

export const operationsPages: Route[] = [
  {
    method: 'get',
    path: '/healthz',
    access: 'anyone',
    handle: ({ app, response }) => void response.json(healthOf(app)),
  },
  { method: 'get', path: '/admin', access: 'admin', handle: showOverview },
  {
    method: 'post',
    path: '/admin/judge-errors/retry',
    access: 'admin',
    handle: async (call) =>
      redirect(call, '/admin', `Judging ${count(await retryJudgeErrors(call.app), 'submission')} again.`),
  },
  { method: 'get', path: '/admin/workers', access: 'admin', handle: showWorkers },
  {
    method: 'post',
    path: '/admin/workers/token',
    access: 'admin',
    handle: (call) => showWorkers(call, replaceWorkerToken(call.app)),
  },
  { method: 'get', path: '/admin/audit-log', access: 'admin', handle: showAuditLog },
];
