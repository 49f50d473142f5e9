import { managing } from '../contests/admin-pages.ts';
import { count } from '../format.ts';
import { paged } from '../http/paging.ts';
import { parse } from '../http/parse.ts';
import { redirect, render } from '../http/render.ts';
import type { Call, Route } from '../http/route.ts';
import { showProblem } from '../seats/pages.ts';
import { attemptFilter, giveBackAll, listAttempts } from './manage-attempts.ts';
import { startAttempt } from './start-attempt.ts';

const CONTEST = '/admin/contests/:contest';

function showAttempts(call: Call): void {
  const { judge, request } = call;
  const head = managing(call);
  const filter = parse(attemptFilter, request.query);
  const isFiltered = Object.values(filter).some(Boolean);
  render(call, 'admin/attempts', {
    title: `Attempts · ${head.managed.name}`,
    ...head,
    attempts: paged(request, (limit, offset) => listAttempts(judge, head.managed, filter, limit, offset)),
    matching: (isFiltered ? listAttempts(judge, head.managed, filter, -1, 0) : [])
      .filter(({ givenBack }) => !givenBack)
      .map(({ id }) => id),
  });
}

export const attemptPages: Route[] = [
  {
    method: 'post',
    path: '/contests/:contest/problems/:problem/attempts',
    access: 'user',
    form: showProblem,
    async handle(call) {
      await startAttempt(call);
      redirect(call, `/contests/${call.param('contest')}/problems/${call.param('problem')}#outputs`);
    },
  },
  { method: 'get', path: `${CONTEST}/attempts`, access: 'admin', handle: showAttempts },
  {
    method: 'post',
    path: `${CONTEST}/attempts/give-back`,
    access: 'admin',
    handle(call) {
      const { managed, home } = managing(call);
      const given = giveBackAll(call.judge, managed, String(call.request.body.ids).split(',').map(Number));
      redirect(call, `${home}/attempts`, `Gave back ${count(given, 'attempt')}. The contestants are told.`);
    },
  },
];
