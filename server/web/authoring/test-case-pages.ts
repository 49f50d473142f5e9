import { exactPoints } from '../../../common/verdict.ts';
import { notFound } from '../../base/refusal.ts';
import { receiveNewTestCase, receiveTestCaseEdit } from '../../domain/authoring/receive-test-case.ts';
import { openRejudge } from '../../domain/judging/rejudges.ts';
import { excerptOf } from '../../domain/problems/excerpt.ts';
import { groupNames, revisionById } from '../../domain/problems/revisions.ts';
import { discardDraft, removeTestCase } from '../../domain/rejudging/test-cases.ts';
import { uploadOf } from '../http/multipart.ts';
import { namedTest } from '../http/named.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { showProblem } from './problem-pages.ts';

const TEST = '/admin/problems/:problem/tests/:test';
const EDITABLE_BYTES = 2 * 2 ** 20;
const BYTES_SHOWN = 16 * 1024;

async function showTest(call: Call): Promise<void> {
  const { app } = call;
  const { problem, test, address } = namedTest(call);
  const answer = test.answer ?? test.suppliedAnswer;
  const editable = (test.input?.size ?? 0) <= EDITABLE_BYTES;
  render(call, 'admin/test-case', {
    title: `${test.name} · ${problem.title}`,
    problem,
    test,
    address,
    rules: revisionById(app, problem.revisionId).rules,
    groups: groupNames(revisionById(app, problem.revisionId)),
    points: test.settings.maxScore === null ? 'unbounded' : exactPoints(test.settings.maxScore),
    inputStart: test.input && (await excerptOf(app, test.input, BYTES_SHOWN)),
    input: test.input && (await excerptOf(app, test.input, editable ? EDITABLE_BYTES : 0)),
    answer: answer && (await excerptOf(app, answer, BYTES_SHOWN)),
    rejudging: openRejudge(app, problem.id) !== undefined,
    busy: test.state === 'preparing',
  });
}

export function sendTestAnswer(call: Call): Promise<void> {
  const { test } = namedTest(call);
  const answer = test.answer ?? test.suppliedAnswer ?? notFound('answer yet');
  return sendBlob(call, answer.hash, `${test.name}.ans`, 'save');
}

export const testAdminPages: Route[] = [
  {
    method: 'post',
    path: '/admin/problems/:problem/tests',
    access: 'admin',
    form: showProblem,
    async handle(call) {
      const name = await receiveNewTestCase(call.app, call.param('problem'), uploadOf(call.request));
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
    handle: sendTestAnswer,
  },
  {
    method: 'post',
    path: `${TEST}/discard`,
    access: 'admin',
    handle(call) {
      const { problem, test, address } = namedTest(call);
      discardDraft(call.app, problem, test.testCaseId);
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
      removeTestCase(call.app, problem, test.testCaseId, test.name);
      redirect(call, `/admin/problems/${problem.slug}`, `${test.name} is removed.`);
    },
  },
];
