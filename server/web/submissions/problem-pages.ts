import { openWithInputs } from '../../domain/submissions/give-inputs.ts';
import { wantedProblem } from '../http/named.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { problemView } from './problem-view.ts';
import { sendAllInputs, sendAnswer, sendInput, sendSampleSubmission, sendStatementFile } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';

export const problemAddress = ({ param }: Call): string => `/contests/${param('contest')}/problems/${param('problem')}`;

async function showProblem(call: Call): Promise<void> {
  const opened = await openWithInputs(call.app, wantedProblem(call));
  render(call, 'contestant/problem', await problemView(call, opened, problemAddress(call)));
}

export const problemPages: Route[] = [
  { method: 'get', path: PROBLEM, access: 'user', handle: showProblem },
  // An attempt's timer may be running.
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', priority: 'first', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', priority: 'first', handle: sendInput },
  { method: 'get', path: `${PROBLEM}/tests/:test/answer`, access: 'user', handle: sendAnswer },
  { method: 'get', path: `${PROBLEM}/tests/:test/sample-submission.csv`, access: 'user', handle: sendSampleSubmission },
  { method: 'get', path: `${PROBLEM}/files/:name`, access: 'user', handle: sendStatementFile },
];
