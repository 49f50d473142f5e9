import type { BlobRef } from '../../../common/blobs/blobs.ts';
import { count } from '../../../common/format.ts';
import { exactPoints } from '../../../common/verdict.ts';
import { parse } from '../../base/fields.ts';
import { notFound } from '../../base/refusal.ts';
import { propose } from '../../domain/authoring/propose.ts';
import { receiveNewTestCase, receiveTestCaseEdit } from '../../domain/authoring/receive-test-case.ts';
import { editSelection, selectionFields } from '../../domain/authoring/test-settings.ts';
import { excerptOf } from '../../domain/problems/excerpt.ts';
import { groupNames } from '../../domain/problems/revisions.ts';
import { editInWords } from '../../domain/rejudging/describe-draft.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { answerInDraft, testStates } from '../../domain/rejudging/test-states.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedProblem, namedTest } from '../http/named.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { afterEdit, editing } from '../rejudging/editing.ts';
import { showProblem } from './problem-pages.ts';

const TEST = '/admin/problems/:problem/tests/:test';
const EDITABLE_BYTES = 2 * 2 ** 20;
const BYTES_SHOWN = 16 * 1024;
/** No group has this name. */
const UNCHANGED = '/';

async function showTest(call: Call): Promise<void> {
  const { app } = call;
  const { problem, test, address } = namedTest(call);
  const rules = rulesInDraft(app, problem.id);
  const answer = answerInDraft(app, rules, test) ?? test.suppliedAnswer;
  const surroundings = editing(app, problem);
  const editable = (test.input?.size ?? 0) <= EDITABLE_BYTES;
  render(call, 'admin/test-case', {
    title: `${test.name} · ${problem.title}`,
    ...surroundings,
    test,
    edit: test.change && editInWords(test),
    address,
    rules,
    groups: groupNames(testStates(app, problem.id)),
    points: test.settings.maxScore === null ? 'unbounded' : exactPoints(test.settings.maxScore),
    inputStart: test.input && (await excerptOf(app, test.input, BYTES_SHOWN)),
    input: test.input && (await excerptOf(app, test.input, editable ? EDITABLE_BYTES : 0)),
    answer: answer && (await excerptOf(app, answer, BYTES_SHOWN)),
  });
}

/** Where none is given, it is the answer as the draft has it. */
export function sendTestAnswer(call: Call, given: BlobRef | null): Promise<void> {
  const { test } = namedTest(call);
  const drafted = answerInDraft(call.app, rulesInDraft(call.app, test.problemId), test);
  const answer = given ?? drafted ?? test.suppliedAnswer ?? notFound('answer yet');
  return sendBlob(call, answer.hash, `${test.name}.ans`, 'save');
}

export const testAdminPages: Route[] = [
  {
    method: 'post',
    path: '/admin/problems/:problem/tests',
    access: 'admin',
    form: showProblem,
    async handle(call) {
      const name = await receiveNewTestCase(call.app, call.param('problem'), 'page', uploadOf(call.request));
      redirect(call, `/admin/problems/${call.param('problem')}/tests/${name}`);
    },
  },
  { method: 'get', path: TEST, access: 'admin', handle: showTest },
  {
    method: 'post',
    path: TEST,
    access: 'admin',
    form: showTest,
    async handle(call) {
      const changed = await receiveTestCaseEdit(
        call.app,
        call.param('problem'),
        call.param('test'),
        'page',
        uploadOf(call.request),
      );
      redirect(call, namedTest(call).address, changed ? undefined : 'Nothing was changed.');
    },
  },
  {
    method: 'get',
    path: `${TEST}/input`,
    access: 'admin',
    handle(call) {
      const { test } = namedTest(call);
      return sendBlob(call, (test.input ?? notFound('input yet')).hash, `${test.name}.in`, 'save');
    },
  },
  {
    method: 'get',
    path: `${TEST}/answer`,
    access: 'admin',
    handle: (call) => sendTestAnswer(call, null),
  },
  {
    method: 'post',
    path: `${TEST}/discard`,
    access: 'admin',
    handle(call) {
      const { problem, test, address } = namedTest(call);
      propose(call.app, problem.id, 'page', { undo: [test.testCaseId] });
      redirect(call, test.live ? address : `/admin/problems/${problem.slug}`, 'The edit is discarded.');
    },
  },
  {
    method: 'post',
    path: `${TEST}/remove`,
    access: 'admin',
    form: showTest,
    handle(call) {
      const { problem, test } = namedTest(call);
      propose(call.app, problem.id, 'page', { remove: [test.testCaseId] });
      return afterEdit(call, problem, `${test.name} is removed.`);
    },
  },
  {
    method: 'get',
    path: `${TEST}/remove`,
    access: 'admin',
    handle(call) {
      const { problem, test } = namedTest(call);
      render(call, 'admin/remove-test', {
        title: `Remove ${test.name}`,
        ...editing(call.app, problem),
        name: test.name,
      });
    },
  },
  {
    method: 'post',
    path: '/admin/problems/:problem/selection',
    access: 'admin',
    form: showProblem,
    async handle(call) {
      const { app, request } = call;
      const problem = namedProblem(call);
      // The form cannot leave its list of groups out.
      const group = request.body.group === UNCHANGED ? undefined : request.body.group;
      const fields = parse(selectionFields, { ...request.body, group });
      const edited = editSelection(app, problem.id, 'page', fields);
      if (edited === 0) return redirect(call, `/admin/problems/${problem.slug}`, 'Nothing was changed.');
      const done = { set: 'changed', remove: 'removed', retry: 'tried again', undo: 'put back' }[fields.action];
      await afterEdit(call, problem, `${count(edited, 'test case')} ${done}.`);
    },
  },
];
