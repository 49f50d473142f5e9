import { receiveNewTestCase, receiveTestCaseEdit } from '../../domain/authoring/receive-test-case.ts';
import { type TestState, testStateNamed, testStates } from '../../domain/authoring/test-states.ts';
import { checkupOf } from '../../domain/problems/checkups.ts';
import { problemNamed } from '../../domain/problems/problems.ts';
import { removeTestCase } from '../../domain/rejudging/test-cases.ts';
import type { Route } from '../http/route.ts';
import { namedTest, sendTestAnswer } from './test-case-pages.ts';

const TESTS = '/problems/:problem/tests';

function describe({ name, kind, state, message }: TestState): object {
  return { name, kind, state, message };
}

export const testCaseApi: Route[] = [
  {
    method: 'get',
    path: TESTS,
    access: 'admin',
    handle({ app, response, param }) {
      const problem = problemNamed(app, param('problem'));
      const tests = testStates(app, problem).map(describe);
      response.json({ tests, ...checkupOf(app, problem.id, problem.revisionId) });
    },
  },
  {
    method: 'post',
    path: TESTS,
    access: 'admin',
    async handle(call) {
      const { app, response, param } = call;
      const name = await receiveNewTestCase(call);
      response.status(202).json(describe(testStateNamed(app, problemNamed(app, param('problem')), name)));
    },
  },
  {
    method: 'put',
    path: `${TESTS}/:test`,
    access: 'admin',
    async handle(call) {
      await receiveTestCaseEdit(call);
      call.response.status(202).json(describe(namedTest(call).test));
    },
  },
  {
    method: 'delete',
    path: `${TESTS}/:test`,
    access: 'admin',
    handle(call) {
      const { problem, test } = namedTest(call);
      removeTestCase(call.app, problem, test.testCaseId, test.name);
      call.response.status(204).end();
    },
  },
  { method: 'get', path: `${TESTS}/:test/answer`, access: 'admin', handle: sendTestAnswer },
];
