import { parse } from '../../base/fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { changeSettings, changeTiming } from '../../domain/formats/set-up-contest.ts';
import { dismissCopies, listCopies } from '../../domain/inputs/copies.ts';
import { attemptFields, DEFAULT_MINUTES } from '../../domain/inputs/manage-attempts.ts';
import { orderTrialInputs, retryFailedInputs } from '../../domain/inputs/pools.ts';
import { inputProgress } from '../../domain/inputs/progress.ts';
import { contestAudits } from '../contests/audits.ts';
import type { AuditAction } from '../http/audits.ts';
import { managing } from '../http/contest-frame.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest, namedId } from '../http/named.ts';
import { paged } from '../http/paging.ts';
import { render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { inputAudits } from './audits.ts';

const CONTEST = '/admin/contests/:contest';

function showInputs(call: Call): void {
  const { app, request } = call;
  const head = managing(call);
  const progress = inputProgress(app, head.managed);
  const isFilling = head.managed.personalInputs && head.phase !== 'over' && progress.remaining.inputs > 0;
  render(call, 'admin/inputs', {
    title: `Inputs and timers · ${head.managed.name}`,
    ...head,
    ...progress,
    defaultMinutes: DEFAULT_MINUTES,
    copies: paged(request, (...page) => listCopies(app, head.managed.id, ...page)),
    busy: isFilling || progress.problems.some(({ pools }) => pools.some(({ preparing }) => preparing > 0)),
  });
}

/** A button on the inputs page. */
const action = (
  path: string,
  audit: AuditAction,
  act: (call: Call, contest: Contest) => unknown,
  notice?: string,
): Route =>
  adminForm(`${CONTEST}/inputs/${path}`, 'organiser', audit, (call) => {
    act(call, namedContest(call));
    return notice;
  });

export const inputPages: Route[] = [
  { method: 'get', path: `${CONTEST}/inputs`, access: 'organiser', handle: showInputs },
  action('estimate', inputAudits.estimate, ({ app }, contest) => orderTrialInputs(app, contest)),
  action('retry', inputAudits.retry, ({ app }, contest) => retryFailedInputs(app, contest)),
  action('switch', contestAudits.change, ({ app, request }, contest) =>
    changeSettings(app, contest, { personalInputs: request.body.personal === 'yes' }),
  ),
  action(
    'timing/:problem',
    inputAudits.time,
    ({ app, request, param }, contest) =>
      changeTiming(app, contest, param('problem'), parse(attemptFields, request.body)),
    'The timing is saved.',
  ),
  adminForm('/admin/submissions/:id/dismiss-flag', 'organiser-of-submission', inputAudits.dismissFlag, (call) => {
    dismissCopies(call.app, namedId(call));
    return 'The flag is dismissed.';
  }),
];
