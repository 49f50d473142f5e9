import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { count } from '../../../common/format.ts';
import { parse } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import { receiveNewTestCase, receiveTestCaseEdit } from '../../domain/authoring/receive-test-case.ts';
import { editSelection, selectionFields } from '../../domain/authoring/test-settings.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { editDraft } from '../../domain/rejudging/edit-draft.ts';
import { answerInDraft, testStates } from '../../domain/rejudging/test-states.ts';
import { fieldsInWords } from '../http/audit-words.ts';
import { addAuditDetails } from '../http/audits.ts';
import { adminForm, type Outcome } from '../http/forms/admin-form.ts';
import { confirmFirst } from '../http/forms/confirm.ts';
import { namedProblem, namedTest } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { afterEdit } from '../rejudging/editing.ts';
import { problemHome } from '../rejudging/heading-view.ts';
import { SAME_GROUP } from './problem-view.ts';
import { removeTestView, testCaseView } from './test-case-view.ts';

const TEST = '/admin/problems/:problem/tests/:test';

async function showTest(call: Call): Promise<void> {
  const { problem, test } = namedTest(call);
  render(call, 'admin/test-case', await testCaseView(call.app, problem, test));
}

/** Sends the `given` answer or, without one, the answer as the draft has it. */
export function sendTestAnswer(call: Call, given: BlobRef | null): Promise<void> {
  const { test } = namedTest(call);
  const drafted = answerInDraft(call.app, rulesInDraft(call.app, test.problemId), test);
  const answer = given ?? drafted ?? test.suppliedAnswer ?? notFound('answer yet');
  return sendBlob(call, answer.hash, `${test.name}.ans`, 'save');
}

function editChosen(call: Call): Promise<Outcome> | Outcome {
  const { app, request } = call;
  const problem = namedProblem(call);
  // A form always sends its list of groups, so one of the choices stands for "no change".
  const group = request.body.group === SAME_GROUP ? undefined : request.body.group;
  const fields = parse(selectionFields, { ...request.body, group });
  const chosen = fields.all ? testStates(app, problem.id).length : fields.tests.length;
  const removal = `${count(chosen, 'test case')} would be removed. If that changes anybody's standing, you see it before it counts.`;
  confirmFirst(call, 'Remove them', fields.action === 'remove' && chosen > 0 ? [removal] : []);
  addAuditDetails(call, ...fieldsInWords({ ...request.body, group: group ?? '' }));
  const edited = editSelection(app, problem.id, 'single', fields);
  const done = { set: 'changed', remove: 'removed', retry: 'tried again', undo: 'put back' }[fields.action];
  return edited === 0 ? 'Nothing was changed.' : afterEdit(call, problem, `${count(edited, 'test case')} ${done}.`);
}

export const testAdminPages: Route[] = [
  adminForm('/admin/problems/:problem/tests', 'problem-owner', problemAudits.addTests, async (call) => {
    const { app, param } = call;
    const name = await receiveNewTestCase(app, param('problem'), 'single', staffUpload(call));
    return { to: `/admin/problems/${param('problem')}/tests/${name}` };
  }),
  { method: 'get', path: TEST, access: 'problem-owner', handle: showTest },
  adminForm(TEST, 'problem-owner', problemAudits.editTest, async (call) => {
    const { app, param } = call;
    const changed = await receiveTestCaseEdit(app, param('problem'), param('test'), 'single', staffUpload(call));
    return changed ? undefined : 'Nothing was changed.';
  }),
  {
    method: 'get',
    path: `${TEST}/input`,
    access: 'problem-owner',
    handle(call) {
      const { test } = namedTest(call);
      return sendBlob(
        call,
        (test.input ?? notFound('input yet')).hash,
        test.settings.inputName ?? `${test.name}.in`,
        'save',
      );
    },
  },
  {
    method: 'get',
    path: `${TEST}/answer`,
    access: 'problem-owner',
    handle: (call) => sendTestAnswer(call, null),
  },
  adminForm(`${TEST}/discard`, 'problem-owner', problemAudits.undoEdit, (call) => {
    const { problem, test, address } = namedTest(call);
    editDraft(call.app, problem.id, 'single', { undo: [test.testCaseId] });
    return { to: test.live ? address : problemHome(problem), notice: 'The edit is discarded.' };
  }),
  adminForm(`${TEST}/remove`, 'problem-owner', problemAudits.removeTest, (call) => {
    const { problem, test } = namedTest(call);
    editDraft(call.app, problem.id, 'single', { remove: [test.testCaseId] });
    return afterEdit(call, problem, `${test.name} is removed.`);
  }),
  {
    method: 'get',
    path: `${TEST}/remove`,
    access: 'problem-owner',
    handle(call) {
      const { problem, test } = namedTest(call);
      render(call, 'admin/remove-test', removeTestView(call.app, problem, test));
    },
  },
  adminForm('/admin/problems/:problem/selection', 'problem-owner', problemAudits.editTests, editChosen),
];
