import { attemptState } from '../../domain/submissions/attempt-state.ts';
import { openWithInputs } from '../../domain/submissions/give-inputs.ts';
import { testRows } from '../../domain/submissions/test-rows.ts';
import type { Call, Route } from '../http/route.ts';
import { sendAllInputs, sendInput } from './send-inputs.ts';

const PROBLEM = '/contests/:contest/problems/:problem';

export async function describeProblem(call: Call): Promise<object> {
  const { app } = call;
  const opened = await openWithInputs(call);
  const { slug, label, title } = opened.problem;
  const tests = testRows(app, opened).map(({ name, kind, solved, remaining, personal }) => ({
    name,
    kind,
    solved,
    remaining,
    personal,
  }));
  const state = attemptState(app, opened, app.clock());
  const attempt = state && {
    status: state.status,
    seconds: state.rules.seconds,
    end: state.expiresAt && new Date(state.expiresAt).toISOString(),
    left: state.left,
  };
  return { slug, label, title, tests, attempt, sourceRequired: opened.contest.sourceRequired === 1 };
}

export const seatApi: Route[] = [
  {
    method: 'get',
    path: PROBLEM,
    access: 'user',
    handle: async (call) => void call.response.json(await describeProblem(call)),
  },
  { method: 'get', path: `${PROBLEM}/inputs.zip`, access: 'user', handle: sendAllInputs },
  { method: 'get', path: `${PROBLEM}/tests/:test/input`, access: 'user', handle: sendInput },
];
