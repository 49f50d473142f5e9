import { may } from '../../domain/accounts/permissions.ts';
import { leftOutOfExport } from '../../domain/authoring/problem-content.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { objectiveOf } from '../../domain/problems/model.ts';
import { partsOf } from '../../domain/problems/parts.ts';
import { listProblems, originOf, problemNamed } from '../../domain/problems/problems.ts';
import { groupNames } from '../../domain/problems/revisions.ts';
import { statementFile } from '../../domain/problems/shown-statement.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { suspicionsOf } from '../../domain/rejudging/suspicions.ts';
import { answerInDraft, testStates } from '../../domain/rejudging/test-states.ts';
import { contestIdOfSubmission } from '../../domain/standings/read-submissions.ts';
import { namedProblem } from '../http/named.ts';
import { paged, pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { statementHtml } from '../http/statement-html.ts';
import { editing } from '../rejudging/editing.ts';
import { contestsView } from './contests-view.ts';

function showProblems(call: Call): void {
  const { app, request } = call;
  const problems = paged(request, (...page) => listProblems(app, call.user, ...page));
  render(call, 'admin/problems', {
    title: 'Problems',
    problems,
    flagged: problems.items.filter(({ id, revisionId }) => checkupOf(app, id, revisionId).warnings.length > 0),
    busy: problems.items.some(({ preparing }) => preparing),
  });
}

async function showProblem(call: Call): Promise<void> {
  const { app, request } = call;
  const named = namedProblem(call);
  const suspicions = await suspicionsOf(app, named);
  const { missingFigures } = await statementHtml(call, named, `/admin/problems/${named.slug}`);
  // Drafts may have become its test set meanwhile.
  const problem = problemNamed(app, named.slug);
  const tests = testStates(app, problem.id);
  const rules = rulesInDraft(app, problem.id);
  const surroundings = editing(app, problem);
  const shown = pageOf(request, tests);
  const checkup = checkupOf(app, problem.id, problem.revisionId);
  render(call, 'admin/problem', {
    title: problem.title,
    ...surroundings,
    rules,
    objective: objectiveOf(rules),
    groups: groupNames(tests),
    leftOut: leftOutOfExport(app, problem.id),
    notes: originOf(app, problem).notes,
    parts: partsOf(app, problem),
    checkup,
    suspicions: suspicions.map(({ submissionId, ...suspicion }) => ({
      ...suspicion,
      submissionId: may(call.user, 'assist', { id: contestIdOfSubmission(app, submissionId) }) ? submissionId : null,
    })),
    missingFigures,
    contests: contestsView(call, problem),
    tests: shown,
    rows: shown.items.map((test) => ({
      test,
      answer: answerInDraft(app, rules, test),
      edit: test.change && editInWords(test),
    })),
    total: tests.length,
    hasFailed: tests.some(({ state }) => state === 'failed'),
    busy: checkup.checking || surroundings.busy,
  });
}

export const problemAdminPages: Route[] = [
  { method: 'get', path: '/admin/problems', access: 'setter', handle: showProblems },
  { method: 'get', path: '/admin/problems/:problem', access: 'problem-owner', handle: showProblem },
  {
    method: 'get',
    path: '/admin/problems/:problem/files/:name',
    access: 'problem-owner',
    handle(call) {
      const { app, param } = call;
      const file = statementFile(app, namedProblem(call), param('name'));
      return sendBlob(call, file.hash, param('name'), 'show');
    },
  },
];
