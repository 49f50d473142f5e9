import { count } from '../../../common/format.ts';
import { blankOr, parse, wholeNumber } from '../../base/fields.ts';
import type { Contest } from '../../domain/contests/contests.ts';
import { attemptFilter, attemptsStanding } from '../../domain/submissions/list-attempts.ts';
import { startAttempt } from '../../domain/submissions/start-attempt.ts';
import { contestPage } from '../http/contest-heading-view.ts';
import { wantsJson } from '../http/errors.ts';
import { adminForm } from '../http/forms/admin-form.ts';
import { namedContest, wantedProblem } from '../http/named.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { inputAudits } from '../inputs/audits.ts';
import { problemAddress } from '../submissions/problem-pages.ts';
import { attemptsView } from './attempts-view.ts';
import { giveBackAndLog } from './give-back.ts';

const CONTEST = '/admin/contests/:contest';

const anId = blankOr(wholeNumber(1, Number.MAX_SAFE_INTEGER));
const choice = attemptFilter.extend({ id: anId, upTo: anId });

function showAttempts(call: Call): void {
  const view = attemptsView(call, parse(attemptFilter, call.request.query));
  render(call, 'admin/attempts', { ...contestPage(call, 'Attempts'), ...view });
}

/** One attempt, or all that matched a filter when the admin saw their count. */
function chosenAttempts({ app, request }: Call, contest: Contest): number[] {
  const { id, upTo, ...filter } = parse(choice, request.body);
  if (id) return [id];
  return attemptsStanding(app, contest, filter).filter((one) => one <= (upTo ?? 0));
}

export const attemptPages: Route[] = [
  {
    method: 'post',
    path: '/contests/:contest/problems/:problem/attempts',
    access: 'user',
    async handle(call) {
      await startAttempt(call.app, wantedProblem(call), call.response);
      if (wantsJson(call.request)) call.response.json({});
      else redirect(call, `${problemAddress(call)}#outputs`);
    },
  },
  { method: 'get', path: `${CONTEST}/attempts`, access: 'organiser', handle: showAttempts },
  adminForm(`${CONTEST}/attempts/give-back`, 'organiser', inputAudits.giveBack, (call) => {
    const given = giveBackAndLog(call, chosenAttempts(call, namedContest(call)));
    return `Gave back ${count(given, 'attempt')}. The contestants are told.`;
  }),
];
