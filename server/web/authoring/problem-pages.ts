import { testStates } from '../../domain/authoring/test-states.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { originOf, PROBLEM_COLUMNS, type Problem, problemNamed } from '../../domain/problems/problems.ts';
import { groupNames, revisionById } from '../../domain/problems/revisions.ts';
import { statementFile, statementHtml } from '../../domain/problems/statement-view.ts';
import { suspicionsOf } from '../../domain/rejudging/suspicions.ts';
import { paged, pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';

function showProblems(call: Call): void {
  const { app, request } = call;
  const sql = `SELECT ${PROBLEM_COLUMNS},
      (SELECT count(*) FROM test_case_versions WHERE problem_id = problems.id AND added_in AND dropped_in IS NULL) AS ready,
      (SELECT count(*) FROM test_case_versions WHERE problem_id = problems.id AND state = 'preparing') AS preparing,
      (SELECT count(*) FROM test_case_versions WHERE problem_id = problems.id AND state = 'failed') AS failed
    FROM problems ORDER BY slug LIMIT ? OFFSET ?`;
  const problems = paged(request, (limit, offset) => app.db.all<Problem & { preparing: number }>(sql, limit, offset));
  render(call, 'admin/problems', {
    title: 'Problems',
    problems,
    flagged: problems.items.filter(({ id, revisionId }) => checkupOf(app, id, revisionId).warnings.length > 0),
    busy: problems.items.some(({ preparing }) => preparing),
  });
}

export async function showProblem(call: Call): Promise<void> {
  const { app, request, param } = call;
  const named = problemNamed(app, param('problem'));
  const suspicions = await suspicionsOf(app, named);
  const statement = await statementHtml(app, named, `/admin/problems/${named.slug}`);
  // Drafts may have become its test set meanwhile.
  const problem = problemNamed(app, named.slug);
  const tests = testStates(app, problem);
  const checkup = checkupOf(app, problem.id, problem.revisionId);
  render(call, 'admin/problem', {
    title: problem.title,
    problem,
    rules: revisionById(app, problem.revisionId).rules,
    groups: groupNames(revisionById(app, problem.revisionId)),
    notes: originOf(app, problem).notes,
    checkup,
    suspicions,
    lacksFigure: statement.includes('[Missing figure '),
    rejudging: openRejudge(app, problem.id) !== undefined,
    contests: app.db.all(
      `SELECT slug, name, EXISTS (SELECT 1 FROM contest_problems WHERE contest_id = id AND problem_id = ?) AS holdsIt
        FROM contests ORDER BY id DESC LIMIT 200`,
      problem.id,
    ),
    tests: pageOf(request, tests),
    preparing: tests.filter(({ state }) => state === 'preparing').length,
    busy: checkup.checking || tests.some(({ state }) => state === 'preparing'),
  });
}

export const problemAdminPages: Route[] = [
  { method: 'get', path: '/admin/problems', access: 'admin', handle: showProblems },
  { method: 'get', path: '/admin/problems/:problem', access: 'admin', handle: showProblem },
  {
    method: 'get',
    path: '/admin/problems/:problem/files/:name',
    access: 'admin',
    handle(call) {
      const { app, param } = call;
      const file = statementFile(app, problemNamed(app, param('problem')), param('name'));
      return sendBlob(call, file.hash, param('name'), 'show');
    },
  },
];
