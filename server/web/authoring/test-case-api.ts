import { z } from 'zod';
import type { App } from '../../base/app.ts';
import {
  editFields,
  newTestFields,
  receiveNewTestCase,
  receiveTestCaseEdit,
} from '../../domain/authoring/receive-test-case.ts';
import { editSelection, selectionFields } from '../../domain/authoring/test-settings.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { isPreparing } from '../../domain/problems/versions.ts';
import { type DraftMode, openDraft } from '../../domain/rejudging/drafts.ts';
import { editDraft } from '../../domain/rejudging/edit-draft.ts';
import { settle } from '../../domain/rejudging/settle-draft.ts';
import { liveAnswer, type TestState, testStateNamed, testStates } from '../../domain/rejudging/test-states.ts';
import { fieldsInWords } from '../http/audit-words.ts';
import { addAuditDetails } from '../http/audits.ts';
import { type ApiRoute, download, endpoint } from '../http/endpoint.ts';
import { namedProblem, namedTest } from '../http/named.ts';
import { checkupFields, text, whole } from '../http/replies.ts';
import { staffUpload } from '../http/staff-upload.ts';
import { problemAudits } from '../rejudging/audits.ts';
import { sendTestAnswer } from './test-case-pages.ts';

const TESTS = '/problems/:problem/tests';

export const draftQuery = z.object({
  draft: z
    .enum(['keep'], 'Use keep, or leave it out.')
    .optional()
    .describe('The edit waits in the draft until that is applied.'),
});

export const draftMode = ({ draft }: z.output<typeof draftQuery>): DraftMode => (draft ? 'kept' : 'single');

const testReply = z.object({
  name: text,
  kind: z.enum(['sample', 'secret']),
  state: z.enum(['preparing', 'ready', 'failed']),
  message: text,
  change: z.enum(['added', 'changed', 'removed']).optional().describe('What the draft does to it.'),
});

function describe(app: App, { name, kind, state, message, change, problemId }: TestState): z.output<typeof testReply> {
  const isBeingRemoved = change === 'removed' && isPreparing(app, problemId);
  return { name, kind, state: isBeingRemoved ? 'preparing' : state, message, ...(change && { change }) };
}

export const testCaseApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: TESTS,
    access: 'problem-owner',
    name: 'listTests',
    summary: 'Test cases and their states',
    reply: z.object({ tests: z.array(testReply), ...checkupFields }),
    handle(call) {
      const problem = namedProblem(call);
      const tests = testStates(call.app, problem.id).map((test) => describe(call.app, test));
      const { checking, warnings } = checkupOf(call.app, problem.id, problem.revisionId);
      return { tests, checking, warnings };
    },
  }),
  endpoint({
    method: 'post',
    path: TESTS,
    access: 'problem-owner',
    name: 'addTest',
    audit: problemAudits.addTests,
    summary: 'Add a test case',
    query: draftQuery,
    body: newTestFields,
    files: { input: 'one', answer: 'one' },
    status: 202,
    reply: testReply,
    async handle(call, { query }) {
      const name = await receiveNewTestCase(call.app, call.param('problem'), draftMode(query()), staffUpload(call));
      return describe(call.app, testStateNamed(call.app, namedProblem(call).id, name));
    },
  }),
  endpoint({
    method: 'patch',
    path: TESTS,
    access: 'problem-owner',
    name: 'editTests',
    audit: problemAudits.editTests,
    summary: 'Set the points, kind or group of many test cases, or remove them',
    query: draftQuery,
    body: selectionFields.strict(),
    status: 202,
    reply: z.object({ edited: whole }),
    handle(call, { query, body }) {
      addAuditDetails(call, ...fieldsInWords(call.request.body));
      return { edited: editSelection(call.app, namedProblem(call).id, draftMode(query()), body()) };
    },
  }),
  endpoint({
    method: 'put',
    path: `${TESTS}/:test`,
    access: 'problem-owner',
    name: 'editTest',
    audit: problemAudits.editTest,
    summary: 'Edit a test case',
    query: draftQuery,
    body: editFields,
    files: { input: 'one', answer: 'one' },
    status: 202,
    reply: testReply,
    async handle(call, { query }) {
      const { app, param } = call;
      await receiveTestCaseEdit(app, param('problem'), param('test'), draftMode(query()), staffUpload(call));
      return describe(app, namedTest(call).test);
    },
  }),
  endpoint({
    method: 'delete',
    path: `${TESTS}/:test`,
    access: 'problem-owner',
    name: 'removeTest',
    audit: problemAudits.removeTest,
    summary: 'Remove a test case',
    otherStatuses: { 202: 'The removal is in the draft, and does not count yet' },
    query: draftQuery,
    async handle(call, { query }) {
      const { problem, test } = namedTest(call);
      editDraft(call.app, problem.id, draftMode(query()), { remove: [test.testCaseId] });
      await settle(call.app, problem.id);
      if (openDraft(call.app, problem.id)) call.response.status(202);
    },
  }),
  download({
    method: 'get',
    path: `${TESTS}/:test/answer`,
    access: 'problem-owner',
    name: 'getAnswer',
    summary: "A test case's answer",
    replyType: 'text/plain',
    handle: (call) => sendTestAnswer(call, liveAnswer(call.app, namedTest(call).test)),
  }),
];
