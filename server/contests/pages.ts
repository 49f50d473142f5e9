import { attemptState } from '../attempts/attempt-state.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { AnyCall, Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { inputsOwed, takeSeatAndInputs, whyWaiting } from '../personal/give-inputs.ts';
import { statementFile, statementHtml } from '../problems/statement-view.ts';
import { ownCell } from '../standings/own-results.ts';
import { submissionBarrier } from '../submissions/admission.ts';
import { listSubmissions } from '../submissions/list.ts';
import { LARGEST_SOURCE_BYTES } from '../submissions/source-file.ts';
import { contestBarrier, isClosedIn, takeSeat } from './access.ts';
import { contestFrame } from './contest-frame.ts';
import { contestNamed, listContests, problemsOf } from './contests.ts';
import { sendAllInputs, sendAnswer, sendInput } from './inputs.ts';
import { join } from './join.ts';
import { phaseOf } from './schedule.ts';
import { testRows } from './test-rows.ts';

const PROBLEM = '/contests/:contest/problems/:problem';
const RECENT_SUBMISSIONS = 5;

function showContests(call: AnyCall): void {
  const { judge, request } = call;
  const contests = paged(request, (limit, offset) =>
    listContests(judge, limit, offset).map((contest) => ({ ...contest, phase: phaseOf(judge, contest) })),
  );
  render(call, 'public/home', { title: 'Contests', contests });
}

function showContest(call: AnyCall): void {
  const { judge, user, param } = call;
  const frame = contestFrame(call, contestNamed(judge, param('contest')));
  const { contest, contestant } = frame;
  const barrier = user && contestBarrier(judge, contest, user, contestant);
  const listed = user && !barrier ? problemsOf(judge, contest) : [];
  const problems = listed.map((problem) => ({
    ...problem,
    closed: user?.role !== 'admin' && isClosedIn(judge, contest, problem.id),
    cell: user && ownCell(judge, contest, user.id, problem),
  }));
  render(call, 'contestant/contest', { title: contest.name, ...frame, barrier, problems });
}

export async function showProblem(call: Call): Promise<void> {
  const { judge } = call;
  const seat = await takeSeatAndInputs(call);
  const owed = inputsOwed(judge, seat);
  const { contest, problem, address, contestId, userId, problemId } = seat;
  const statement = await statementHtml(judge, problem, address);
  render(call, 'contestant/problem', {
    title: `${problem.label}. ${problem.title}`,
    scripts: ['upload'],
    ...contestFrame(call, contest),
    problem,
    address,
    statement,
    tests: testRows(judge, seat),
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

export const contestPages: Route[] = [
  { method: 'get', path: '/', access: 'anyone', handle: showContests },
  { method: 'get', path: '/contests/:contest', access: 'anyone', handle: showContest },
  {
    method: 'post',
    path: '/contests/:contest/join',
    access: 'user',
    form: showContest,
    handle: async (call) => redirect(call, `/contests/${(await join(call)).slug}`, 'You are entered.'),
  },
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
