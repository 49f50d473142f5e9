import { statementFile } from '../../domain/problems/shown-statement.ts';
import { adjustmentsAt, adjustmentsOf } from '../../domain/standings/adjustments.ts';
import { ownBadge } from '../../domain/standings/own-results.ts';
import { listSubmissions } from '../../domain/standings/read-submissions.ts';
import { ruleOf } from '../../domain/standings/rules.ts';
import { submissionBarrier } from '../../domain/submissions/admission.ts';
import { attemptState } from '../../domain/submissions/attempt-state.ts';
import { inputsOwed, openWithInputs, whyWaiting } from '../../domain/submissions/give-inputs.ts';
import { openProblem } from '../../domain/submissions/opened-problem.ts';
import { LARGEST_SOURCE_BYTES } from '../../domain/submissions/source-file.ts';
import { testRows } from '../../domain/submissions/test-rows.ts';
import { contestFrame } from '../http/contest-frame.ts';
import { wantedProblem } from '../http/named.ts';
import { pageOf } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { sendBlob } from '../http/send-files.ts';
import { statementHtml } from '../http/statement-html.ts';
import { sendAllInputs, sendAnswer, sendInput } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';
const RECENT_SUBMISSIONS = 5;
const TESTS_ON_A_PAGE = 200;

export const problemAddress = ({ param }: Call): string => `/contests/${param('contest')}/problems/${param('problem')}`;

async function showProblem(call: Call): Promise<void> {
  const { app } = call;
  const opened = await openWithInputs(call.app, wantedProblem(call));
  const owed = inputsOwed(app, opened);
  const { contest, contestant, problem, viewer, contestantId, problemId } = opened;
  const [address, rule] = [problemAddress(call), ruleOf(contest)];
  const statement = (await statementHtml(app, problem, address)).html;
  const groups = rule.scoresTestCases ? opened.revision.rules.groups : [];
  const tests = testRows(app, opened);
  render(call, 'contestant/problem', {
    title: `${problem.label}. ${problem.title}`,
    scripts: ['upload'],
    frame: contestFrame(call, contest, contestant),
    contest,
    rule,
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
    scoredTogether: groups.filter(({ aggregation, requires }) => aggregation !== 'sum' || requires.length > 0),
    exact: opened.revision.rules.comparison.mode === 'exact',
    badge: ownBadge(app, contest, contestant, problem),
    adjustments: adjustmentsAt(adjustmentsOf(app, contest, contestantId, viewer), problemId),
    barrier: submissionBarrier(app, opened, app.clock()),
    recent: listSubmissions(app, viewer, { contestantId, problemId }, RECENT_SUBMISSIONS, 0),
  });
}

export const problemPages: Route[] = [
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
      return sendBlob(
        call,
        statementFile(call.app, openProblem(call.app, wantedProblem(call)).problem, name).hash,
        name,
        'show',
      );
    },
  },
];
