import { parse } from '../../base/fields.ts';
import { changeContest } from '../../domain/contests/change-contest.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { listCopies } from '../../domain/inputs/copies.ts';
import { attemptFields, DEFAULT_MINUTES, setAttemptRules } from '../../domain/inputs/manage-attempts.ts';
import { orderTrialInputs, retryFailedInputs } from '../../domain/inputs/pools.ts';
import { inputProgress } from '../../domain/inputs/progress.ts';
import { managing } from '../contests/contest-frame.ts';
import { paged } from '../http/paging.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';

const CONTEST = '/admin/contests/:contest';

function showInputs(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  const progress = inputProgress(app, head.managed);
  const isFilling = head.managed.personalInputs === 1 && head.phase !== 'over' && progress.remaining.inputs > 0;
  render(call, 'admin/inputs', {
    title: `Personal inputs · ${head.managed.name}`,
    ...head,
    ...progress,
    defaultMinutes: DEFAULT_MINUTES,
    copies: paged(request, (...page) => listCopies(app, head.managed.id, ...page)),
    busy: isFilling || progress.problems.some(({ pools }) => pools.some(({ preparing }) => preparing > 0)),
  });
}

/** A button on the inputs page. */
function action(path: string, act: (call: Call, contest: Contest) => unknown): Route {
  return {
    method: 'post',
    path: `${CONTEST}/inputs/${path}`,
    access: 'admin',
    form: showInputs,
    handle(call) {
      const { managed, home } = managing(call);
      act(call, managed);
      redirect(call, `${home}/inputs`, path.startsWith('timing') ? 'The timing is saved.' : undefined);
    },
  };
}

export const inputPages: Route[] = [
  { method: 'get', path: `${CONTEST}/inputs`, access: 'admin', handle: showInputs },
  action('estimate', ({ app }, contest) => orderTrialInputs(app, contest)),
  action('retry', ({ app }, contest) => retryFailedInputs(app, contest)),
  action('switch', ({ app, request }, contest) =>
    changeContest(app, contest, { personalInputs: request.body.personal === 'yes' }),
  ),
  action('timing/:problem', ({ app, request, param }, contest) =>
    setAttemptRules(app, contest, param('problem'), parse(attemptFields, request.body)),
  ),
];
