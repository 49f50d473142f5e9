import { statementFile, statementHtml } from '../../domain/problems/statement-view.ts';
import { ownCell } from '../../domain/standings/own-results.ts';
import { submissionBarrier } from '../../domain/submissions/admission.ts';
import { attemptState } from '../../domain/submissions/attempt-state.ts';
import { inputsOwed, openWithInputs, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import { listSubmissions } from '../../domain/submissions/list.ts';
import { openProblem } from '../../domain/submissions/opened-problem.ts';
import { LARGEST_SOURCE_BYTES } from '../../domain/submissions/source-file.ts';
import { testRows } from '../../domain/submissions/test-rows.ts';
import { contestFrame } from '../contests/contest-frame.ts';
import { pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { sendAllInputs, sendAnswer, sendInput } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';
const RECENT_SUBMISSIONS = 5;
const TESTS_ON_A_PAGE = 200;

export async function showProblem(call: Call): Promise<void> {
  const { app } = call;
  const opened = await openWithInputs(call);
  const owed = inputsOwed(app, opened);
  const { contest, problem, address, contestId, userId, problemId } = opened;
  const statement = await statementHtml(app, problem, address);
  const tests = testRows(app, opened);
  render(call, 'contestant/problem', {
    title: `${problem.label}. ${problem.title}`,
    scripts: ['upload'],
    ...contestFrame(call, contest),
    problem,
    address,
    statement,
    tests,
    shown: pageOf(call.request, tests, TESTS_ON_A_PAGE),
    attempt: attemptState(app, opened, app.clock()),
    waiting: owed.length > 0 ? whyWaiting(app, opened, owed).message : null,
    busy: owed.length > 0,
    sourceBytes: LARGEST_SOURCE_BYTES,
    site: `${call.request.protocol}://${call.request.host}`,
    groups: opened.revision.rules.groups,
    exact: opened.revision.rules.comparison.mode === 'exact',
    cell: ownCell(app, contest, userId, problem),
    barrier: submissionBarrier(app, opened, app.clock()),
    recent: listSubmissions(app, { contestId, userId, problemId }, RECENT_SUBMISSIONS, 0),
  });
}

export const seatPages: Route[] = [
  { method: 'get', path: PROBLEM, access: 'user', handle: showProblem },
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', handle: sendInput },
  { method: 'get', path: `${PROBLEM}/tests/:test/answer`, access: 'user', handle: sendAnswer },
  {
    method: 'get',
    path: `${PROBLEM}/files/:name`,
    access: 'user',
    handle(call) {
      const name = call.param('name');
      return sendBlob(call, statementFile(call.app, openProblem(call).problem, name).hash, name, 'show');
    },
  },
];
