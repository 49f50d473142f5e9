import { statementFile, statementHtml } from '../../domain/problems/statement-view.ts';
import { ownCell } from '../../domain/standings/own-results.ts';
import { submissionBarrier } from '../../domain/submissions/admission.ts';
import { attemptState } from '../../domain/submissions/attempt-state.ts';
import { inputsOwed, takeSeatAndInputs, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import { listSubmissions } from '../../domain/submissions/list.ts';
import { takeSeat } from '../../domain/submissions/seat.ts';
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
  const { judge } = call;
  const seat = await takeSeatAndInputs(call);
  const owed = inputsOwed(judge, seat);
  const { contest, problem, address, contestId, userId, problemId } = seat;
  const statement = await statementHtml(judge, problem, address);
  const tests = testRows(judge, seat);
  render(call, 'contestant/problem', {
    title: `${problem.label}. ${problem.title}`,
    scripts: ['upload'],
    ...contestFrame(call, contest),
    problem,
    address,
    statement,
    tests,
    shown: pageOf(call.request, tests, TESTS_ON_A_PAGE),
    attempt: attemptState(judge, seat, judge.clock()),
    waiting: owed.length > 0 ? whyWaiting(judge, seat, owed).message : null,
    busy: owed.length > 0,
    sourceBytes: LARGEST_SOURCE_BYTES,
    site: `${call.request.protocol}://${call.request.host}`,
    groups: seat.revision.rules.groups,
    exact: seat.revision.rules.comparison.mode === 'exact',
    cell: ownCell(judge, contest, userId, problem),
    barrier: submissionBarrier(judge, seat, judge.clock()),
    recent: listSubmissions(judge, { contestId, userId, problemId }, RECENT_SUBMISSIONS, 0),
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
      return sendBlob(call, statementFile(call.judge, takeSeat(call).problem, name).hash, name, 'show');
    },
  },
];
