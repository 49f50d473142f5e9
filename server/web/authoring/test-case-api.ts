import { z } from 'zod';
import {
  editFields,
  newTestFields,
  receiveNewTestCase,
  receiveTestCaseEdit,
} from '../../domain/authoring/receive-test-case.ts';
import { type TestState, testStateNamed, testStates } from '../../domain/authoring/test-states.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { removeTestCase } from '../../domain/rejudging/test-cases.ts';
import type { ApiRoute } from '../http/endpoint.ts';
import { download, endpoint } from '../http/endpoint.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedProblem, namedTest } from '../http/named.ts';
import { checkupFields, text } from '../http/replies.ts';
import { sendTestAnswer } from './test-case-pages.ts';

const TESTS = '/problems/:problem/tests';

const testReply = z.object({
  name: text,
  kind: z.enum(['sample', 'secret']),
  state: z.enum(['preparing', 'ready', 'failed']),
  message: text,
});

const describe = ({ name, kind, state, message }: TestState): z.output<typeof testReply> => ({
  name,
  kind,
  state,
  message,
});

export const testCaseApi: ApiRoute[] = [
  endpoint({
    method: 'get',
    path: TESTS,
    access: 'admin',
    name: 'listTests',
    summary: 'Test cases and their states',
    reply: z.object({ tests: z.array(testReply), ...checkupFields }),
    handle(call) {
      const problem = namedProblem(call);
      const tests = testStates(call.app, problem).map(describe);
      return { tests, ...checkupOf(call.app, problem.id, problem.revisionId) };
    },
  }),
  endpoint({
    method: 'post',
    path: TESTS,
    access: 'admin',
    name: 'addTest',
    summary: 'Add a test case',
    body: newTestFields,
    files: { input: 'one', answer: 'one' },
    status: 202,
    reply: testReply,
    async handle(call) {
      const name = await receiveNewTestCase(call.app, call.param('problem'), uploadOf(call.request));
      return describe(testStateNamed(call.app, namedProblem(call), name));
    },
  }),
  endpoint({
    method: 'put',
    path: `${TESTS}/:test`,
    access: 'admin',
    name: 'editTest',
    summary: 'Edit a test case',
    body: editFields,
    files: { input: 'one', answer: 'one' },
    status: 202,
    reply: testReply,
    async handle(call) {
      await receiveTestCaseEdit(call.app, call.param('problem'), call.param('test'), uploadOf(call.request));
      return describe(namedTest(call).test);
    },
  }),
  endpoint({
    method: 'delete',
    path: `${TESTS}/:test`,
    access: 'admin',
    name: 'removeTest',
    summary: 'Remove a test case',
    handle(call) {
      const { problem, test } = namedTest(call);
      removeTestCase(call.app, problem, test.testCaseId, test.name);
    },
  }),
  download({
    method: 'get',
    path: `${TESTS}/:test/answer`,
    access: 'admin',
    name: 'getAnswer',
    summary: "A test case's answer",
    replyType: 'text/plain',
    handle: sendTestAnswer,
  }),
];
