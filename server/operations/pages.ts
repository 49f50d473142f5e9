import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { listSubmissions } from '../submissions/list.ts';
import { healthOf } from './health.ts';

const ITEMS_LISTED = 10;

function showOverview(call: Call): void {
  const { judge } = call;
  const { db } = judge;
  const oldest = db.column<number>('SELECT created_at FROM jobs ORDER BY id LIMIT 1')[0];
  render(call, 'admin/overview', {
    title: 'Overview',
    busy: true,
    health: healthOf(judge),
    workers: judge.dispatcher.workers(),
    backlog: { jobs: db.number('SELECT count(*) FROM jobs'), age: oldest ? judge.clock() - oldest : 0 },
    judgeErrors: listSubmissions(judge, { verdict: 'judge-error' }, ITEMS_LISTED, 0),
    failedTests: db.all(
      `SELECT slug, title, name FROM problems p CROSS JOIN test_case_versions v ON v.problem_id = p.id AND state = 'failed'
        CROSS JOIN test_cases t ON t.id = v.test_case_id LIMIT ?`,
      ITEMS_LISTED,
    ),
    recent: listSubmissions(judge, {}, ITEMS_LISTED, 0),
  });
}

export const operationsPages: Route[] = [
  {
    method: 'get',
    path: '/healthz',
    access: 'anyone',
    handle: ({ judge, response }) => void response.json(healthOf(judge)),
  },
  { method: 'get', path: '/admin', access: 'admin', handle: showOverview },
];
